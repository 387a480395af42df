package io.hivebraid.releases;

import io.hivebraid.cli.hive.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;

/** A session of an embedded Hive that has only its driver, which every release publishes. */
final class BareHive {
  private final SessionState session;
  private final Configuration saved = new Configuration(false);

  BareHive() {
    HiveConf conf = new HiveConf();
    session = new SessionState(conf);
    session.setIsSilent(true);
    SessionState.start(session);
  }

  /** Prepares this JVM to keep its tables and its log in {@code directory}, which is emptied. */
  static void install(Path directory) throws IOException {
    FileUtils.deleteDirectory(directory.toFile());
    Path scratch = Files.createDirectories(directory.resolve("scratch"));
    System.setProperty("braid.log.file", directory.resolve("hive.log").toString());
    System.setProperty("derby.stream.error.file", directory.resolve("derby.log").toString());
    System.setProperty("log4j2.configurationFile", "io/hivebraid/cli/hive/log4j2.properties");
    Site.install(directory, scratch, "hive.server2.session.hook", "hive.exec.post.hooks");
  }

  /** Sets a key without the checks of a SET statement. */
  void set(String key, Object value) {
    session.getConf().set(key, value.toString());
  }

  /** Runs a statement and returns its rows, each as a line. */
  List<String> execute(String sql) throws SQLException {
    String[] words = sql.split("\\s+", 2);
    List<String> rows = new ArrayList<>();
    try {
      CommandProcessor processor =
          CommandProcessorFactory.get(sql.split("\\s+"), session.getConf());
      if (!(processor instanceof IDriver)) {
        processor.run(words.length > 1 ? words[1] : "");
        return rows;
      }
      try (IDriver driver = (IDriver) processor) {
        driver.run(sql);
        List<String> fetched = new ArrayList<>();
        while (driver.getResults(fetched)) {
          rows.addAll(fetched);
          fetched.clear();
        }
      }
      return rows;
    } catch (CommandProcessorException | IOException e) {
      throw new SQLException(sql + "\n" + e.getMessage(), e);
    }
  }

  /** Makes the present settings those that {@link #reset} returns to. */
  void saveSettings() {
    session.getConf().forEach(setting -> saved.set(setting.getKey(), setting.getValue()));
  }

  void reset() {
    session.getHiveVariables().clear();
    session.getConf().clear();
    saved.forEach(setting -> set(setting.getKey(), setting.getValue()));
  }
}
