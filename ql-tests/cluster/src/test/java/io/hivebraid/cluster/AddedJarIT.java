package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.rows.Rows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The jar arrives by ADD JAR from HDFS. */
class AddedJarIT {
  @Test
  void braidIsOnNoClassPath() throws Exception {
    try (Session session = new Session(Server.get(Server.Kind.BARE).connect(Server.ADMIN))) {
      session.execute("EXPLAIN " + Client.FUSED);
      session.useBraid(true);
      // The server keeps the cause, a missing class, to its log.
      assertThatThrownBy(() -> session.execute("EXPLAIN " + Client.FUSED))
          .hasMessage("Error running query");
    }
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void bothRewritesGiveStockRows(Engine engine) throws Exception {
    try (Client client = Client.withAddedJar()) {
      client.use(engine);
      client.assertBothRewritesGiveStockRows();
    }
  }

  @Test
  void aReusedContainerKeepsNothingFromItsEarlierTasks() throws Exception {
    int reducers = 12;
    try (Client client = Client.withAddedJar()) {
      client.set("mapreduce.job.reduces", reducers);
      client.assertBothRewritesGiveStockRows();

      Rows containers =
          client.runRewritten(
              "SELECT reflect('java.lang.System', 'getenv', substr(concat(shop, 'CONTAINER_ID'), -12))"
                  + " FROM ("
                  + Client.FUSED
                  + ") t");
      assertThat(containers.lines().stream().distinct())
          .allMatch(name -> name.startsWith("container_"))
          .hasSizeBetween(1, reducers / 2);
    }
  }

  @Test
  void tezMayChangeTheNumberOfReducersAroundAFusedStage() throws Exception {
    String query =
        "SELECT total, count(*) FROM (SELECT s.shop, h.city, sum(s.n) AS total FROM (SELECT card,"
            + " max(shop) AS shop, count(*) AS n FROM sales GROUP BY card) s JOIN shops h"
            + " ON s.shop = h.shop GROUP BY s.shop, h.city) t GROUP BY total";
    try (Client client = Client.withAddedJar()) {
      client.set("mapreduce.job.reduces", -1);
      client.set("hive.exec.reducers.bytes.per.reducer", 2000);
      client.set("hive.exec.reducers.max", 9);
      client.set("hive.tez.auto.reducer.parallelism", true);
      assertThat(client.run("EXPLAIN EXTENDED " + query).text()).contains("auto parallelism: true");
      Client.assertSameRows(client.runStock(query), client.runRewritten(query));
      client.assertBothRewritesGiveStockRows();
    }
  }
}
