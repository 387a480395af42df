package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.rows.RowComparison;
import io.hivebraid.cli.script.Script;
import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** A session on the tables of shop.sql, in which every join is shuffled to three reducers. */
final class Shop implements AutoCloseable {
  /** A join and an aggregate that share a shuffle. */
  static final String FUSED =
      "SELECT s.shop, h.city, sum(s.qty) AS total"
          + " FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop, h.city";

  /** A multiway join. */
  static final String TRIANGLES =
      "SELECT r.src AS a, s.src AS b, t.dst AS c FROM edges r JOIN edges s ON r.dst = s.src"
          + " JOIN edges t ON t.src = r.src AND t.dst = s.dst";

  private static boolean isLoaded;

  final HiveSession session;

  Shop(Engine engine) throws IOException, SQLException {
    this(engine, SharedHive.pluginJar());
  }

  Shop(Engine engine, Path jar) throws IOException, SQLException {
    session = SharedHive.openBareSession();
    session.useSmallBuffers();
    if (!isLoaded) {
      session.run(Script.read(Shop.class.getResource("shop.sql")), row -> {});
      isLoaded = true;
    }
    session.execute("USE operations");
    session.addJar(jar);
    session.useBraid(true);
    session.set("hivevar:hive.optimize.correlation.mode", "always");
    session.set("hive.execution.engine", engine);
    session.set("hive.auto.convert.join", false);
    session.set("hive.explain.user", false);
    session.set("mapreduce.job.reduces", 3);
    // Row counts of a failed query would otherwise steer the plans of later tests.
    session.set("hive.query.reexecution.stats.persist.scope", "query");
  }

  /** A copy of the plugin that lacks the class. */
  static Path jarWithout(String name) throws IOException {
    Path jar = copyOfPlugin();
    try (FileSystem entries = FileSystems.newFileSystem(jar)) {
      Files.delete(entries.getPath("io/hivebraid/" + name + ".class"));
    }
    return jar;
  }

  /** A copy of the plugin that passes the check at start-up, and fails where it needs the class. */
  static Path jarWithUnloadable(String name) throws IOException {
    Path jar = copyOfPlugin();
    try (FileSystem entries = FileSystems.newFileSystem(jar)) {
      Path file = entries.getPath("io/hivebraid/" + name + ".class");
      byte[] bytes = Files.readAllBytes(file);
      // The high byte of the class file's major version: no JVM loads it now.
      bytes[6] = 1;
      Files.write(file, bytes);
    }
    return jar;
  }

  private static Path copyOfPlugin() throws IOException {
    Path folder = Files.createTempDirectory(SharedHive.get().scratch(), "damaged");
    return Files.copy(SharedHive.pluginJar(), folder.resolve("braid.jar"));
  }

  ResultRows run(String sql) throws SQLException {
    return session.execute(sql);
  }

  ResultRows runStock(String sql) throws SQLException {
    SavedSettings saved = session.saveSettings();
    try {
      session.useBraid(false);
      return run(sql);
    } finally {
      saved.restore();
    }
  }

  String plan(String sql) throws SQLException {
    return run("EXPLAIN " + sql).text();
  }

  void assertRewrites(String sql) throws SQLException {
    assertThat(plan(sql)).contains("rewritten: true");
  }

  void assertStockRows(String query) throws SQLException {
    assertSameRows(runStock(query), run(query));
  }

  static void assertSameRows(ResultRows expected, ResultRows actual) {
    assertThat(expected.values()).isNotEmpty();
    assertThat(RowComparison.difference(expected, actual, false)).isEmpty();
  }

  @Override
  public void close() throws SQLException {
    session.close();
  }
}
