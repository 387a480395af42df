package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.rows.RowComparison;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.apache.hive.jdbc.HiveStatement;

/** One user's connection to a {@link Server}. */
final class Client extends Session {
  static final String MODE = "hive.optimize.correlation.mode";

  /** A join and an aggregate that share a shuffle. */
  static final String FUSED =
      "SELECT s.shop, h.city, sum(s.qty) AS total"
          + " FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop, h.city";

  /** A multiway join. */
  static final String TRIANGLES =
      "SELECT r.src AS a, s.src AS b, t.dst AS c FROM edges r JOIN edges s ON r.dst = s.src"
          + " JOIN edges t ON t.src = r.src AND t.dst = s.dst";

  private static final String ENGINE = "hive.execution.engine";
  private static final Duration STATEMENT_LIMIT = Duration.ofMinutes(8);

  private final Connection connection;

  private Client(Connection connection) throws SQLException {
    super(connection);
    this.connection = connection;
    set("hive.query.results.cache.enabled", false);
  }

  /** A user of the server on which an administrator has installed Braid. */
  static Client ofInstalledServer(String user) throws Exception {
    return new Client(Server.get(Server.Kind.INSTALLED).connect(user));
  }

  static Client ofAdministrator(Server server) throws SQLException {
    return new Client(server.connect(Server.ADMIN));
  }

  /** A user who has run conf/hiverc, with the jar in HDFS, and who wants every fault to show. */
  static Client withAddedJar() throws Exception {
    Client client = new Client(Server.get(Server.Kind.BARE).connect(Server.ADMIN));
    for (ScriptStatement line : Script.read(Hadoop.ROOT.resolve("conf/hiverc")).statements()) {
      client.run(line.sql());
    }
    client.rewriteAlways();
    // Another release's server has none of the tests' classes.
    if (Hadoop.RELEASE_JDK.isEmpty()) {
      client.run("CREATE TEMPORARY FUNCTION trouble AS '" + Trouble.class.getName() + "'");
    }
    return client;
  }

  /** Being strict, it hides no fault behind a second run on Hive's plan. */
  void rewriteAlways() throws SQLException {
    set("hive.conf.validation", false);
    set(MODE, "always");
    set("hive.optimize.correlation.strict", true);
  }

  void use(Engine engine) throws SQLException {
    set(ENGINE, engine);
  }

  HiveStatement statement() throws SQLException {
    HiveStatement statement = (HiveStatement) connection.createStatement();
    statement.setQueryTimeout((int) STATEMENT_LIMIT.toSeconds());
    return statement;
  }

  ResultRows run(String sql) throws SQLException {
    return execute(sql, STATEMENT_LIMIT);
  }

  /** Runs a statement, and returns the operation log that Beeline would show. */
  String log(String sql) throws SQLException {
    try (HiveStatement statement = statement()) {
      statement.execute(sql);
      return String.join("\n", statement.getQueryLog(false, 10_000));
    }
  }

  /** Runs a statement, and checks that this very run was rewritten. */
  ResultRows runRewritten(String sql) throws SQLException {
    try (HiveStatement statement = statement()) {
      ResultRows rows =
          statement.execute(sql) ? ResultRows.read(statement.getResultSet()) : ResultRows.NONE;
      assertThat(statement.getQueryLog(false, 10_000))
          .anyMatch(line -> line.contains("Braid: rewrote the plan"));
      return rows;
    }
  }

  /** Runs a statement with Braid off, on Tez, which starts far fewer processes. */
  ResultRows runStock(String sql) throws SQLException {
    String engine = get(ENGINE);
    String flag = get(FLAG);
    use(Engine.TEZ);
    set(FLAG, false);
    try {
      return run(sql);
    } finally {
      set(ENGINE, engine);
      set(FLAG, flag);
    }
  }

  void assertBothRewritesGiveStockRows() throws SQLException {
    assertThat(run("EXPLAIN " + FUSED).text()).contains("Demux Operator");
    assertSameRows(runStock(FUSED), runRewritten(FUSED));
    assertThat(run("EXPLAIN " + TRIANGLES).text()).contains("Multiway Join Operator");
    assertSameRows(runStock(TRIANGLES), runRewritten(TRIANGLES));
  }

  static void assertSameRows(ResultRows expected, ResultRows actual) {
    assertThat(expected.values()).isNotEmpty();
    assertThat(RowComparison.difference(expected, actual, false)).isEmpty();
  }
}
