package io.hivebraid.releases;

import io.hivebraid.cli.hive.InProcessFileSystem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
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
  private static final String RESOURCES = "io/hivebraid/cli/hive/";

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
    System.setProperty("log4j2.configurationFile", RESOURCES + "log4j2.properties");
    Configuration.addDefaultResource(RESOURCES + "file-system.xml");
    InProcessFileSystem.shipInPlaceOfHiveExec(
        Files.createFile(scratch.resolve("empty.jar")).toFile());

    Properties settings = new Properties();
    try (InputStream in = ClassLoader.getSystemResourceAsStream(RESOURCES + "site.properties")) {
      settings.load(in);
    }
    settings.remove("hive.server2.session.hook");
    settings.remove("hive.exec.post.hooks");
    Configuration site = new Configuration(false);
    for (String key : settings.stringPropertyNames()) {
      String value =
          settings
              .getProperty(key)
              .replace("${braid.data}", directory.toString())
              .replace("${braid.scratch}", scratch.toString());
      site.set(key, value);
      System.setProperty(key, value);
    }
    Path file = directory.resolve("hive-site.xml");
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
    HiveConf.setHiveSiteLocation(file.toUri().toURL());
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
