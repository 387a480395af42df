package io.hivebraid.releases;

import io.hivebraid.cli.hive.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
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
    reinstall(directory);
  }

  /** The same, with the tables that are there. */
  static void reinstall(Path directory) throws IOException {
    FileUtils.deleteDirectory(directory.resolve("scratch").toFile());
    Path scratch = Files.createDirectories(directory.resolve("scratch"));
    System.setProperty("braid.log.file", directory.resolve("hive.log").toString());
    System.setProperty("derby.stream.error.file", directory.resolve("derby.log").toString());
    System.setProperty(
        "log4j.configurationFile", Site.class.getResource("log4j2.properties").toString());
    // Hive 4 falls back on this size. Hive 3 would plan splits for containers of -1 MB.
    System.setProperty("hive.tez.container.size", "1024");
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
        check(processor.run(words.length > 1 ? words[1] : ""));
        return rows;
      }
      try (IDriver driver = (IDriver) processor) {
        check(driver.run(sql));
        List<String> fetched = new ArrayList<>();
        while (driver.getResults(fetched)) {
          rows.addAll(fetched);
          fetched.clear();
        }
      }
      return rows;
    } catch (Exception e) {
      throw new SQLException(
          sql
              + "\n"
              + ExceptionUtils.getThrowableList(e).stream()
                  .map(Throwable::getMessage)
                  .distinct()
                  .collect(Collectors.joining(": ")),
          e);
    }
  }

  /** Hive 3 answers with a failure, where Hive 4 throws it. */
  private static void check(Object response) throws Exception {
    if (response instanceof Exception && (Boolean) MethodUtils.invokeMethod(response, "failed")) {
      throw new SQLException(
          (String) MethodUtils.invokeMethod(response, "getErrorMessage"),
          (Throwable) MethodUtils.invokeMethod(response, "getException"));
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
