package io.hivebraid.qtest;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.script.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tables that many q-files read. Stock Hive loads each set once; its tables then move, statistics
 * and all, into the database of the file that is running.
 */
final class Datasets {
  private final Path directory;
  private final Map<String, List<String>> tables = new HashMap<>();

  Datasets(Path directory) {
    this.directory = directory;
  }

  void lend(String name, HiveSession session, String database) throws IOException, SQLException {
    if (!tables.containsKey(name)) {
      tables.put(name, load(name));
    }
    move(name, session, home(name), database);
  }

  void takeBack(String name, HiveSession session, String database) throws SQLException {
    move(name, session, database, home(name));
  }

  private List<String> load(String name) throws IOException, SQLException {
    Script script = Script.read(directory.resolve(name + ".sql"));
    try (HiveSession session = SharedHive.openSession(Engine.TEZ)) {
      session.useBraid(false);
      session.execute("DROP DATABASE IF EXISTS " + home(name) + " CASCADE");
      session.execute("CREATE DATABASE " + home(name));
      session.execute("USE " + home(name));
      session.run(script, row -> {});
      return session.execute("SHOW TABLES").lines();
    }
  }

  private void move(String name, HiveSession session, String from, String to) throws SQLException {
    // If the move fails, the set is loaded again for the next file.
    List<String> moving = tables.remove(name);
    for (String table : moving) {
      session.execute("ALTER TABLE %s.`%s` RENAME TO %s.`%2$s`".formatted(from, table, to));
    }
    tables.put(name, moving);
  }

  private static String home(String name) {
    return "dataset_" + name.replaceAll("\\W", "_");
  }
}
