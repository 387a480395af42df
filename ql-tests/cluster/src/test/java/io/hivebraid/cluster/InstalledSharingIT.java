package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.rows.ResultRows;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Many users and many queries on one server. */
class InstalledSharingIT {
  private static final int USERS = 8;
  private static final String VECTORIZER = "hive.test.vectorized.execution.enabled.override";

  @Test
  void eightUsersAtOnceGetTheirRowsAndKeepTheirSettings() throws Exception {
    ResultRows fused;
    ResultRows triangles;
    try (Client user = Client.ofInstalledServer("ann")) {
      fused = user.runStock(Client.FUSED);
      triangles = user.runStock(Client.TRIANGLES);
    }
    CyclicBarrier together = new CyclicBarrier(USERS);
    List<Callable<Void>> users =
        IntStream.range(0, USERS)
            .<Callable<Void>>mapToObj(number -> () -> work(number, together, fused, triangles))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(USERS);
    try {
      for (Future<Void> user : threads.invokeAll(users)) {
        user.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  /** Even users have Braid on, each with a number of cells of their own. */
  private static Void work(
      int number, CyclicBarrier together, ResultRows fused, ResultRows triangles) throws Exception {
    boolean isOn = number % 2 == 0;
    int cells = 20 + number;
    try (Client user = Client.ofInstalledServer("user" + number)) {
      user.rewriteAlways();
      user.useBraid(isOn);
      user.set("hive.optimize.correlation.cells", cells);
      together.await(5, TimeUnit.MINUTES);
      for (String query : List.of(Client.FUSED, Client.TRIANGLES, Client.FUSED)) {
        if (number % 4 < 2) {
          assertThatThrownBy(() -> user.run(query.replace(" ON ", " ON no_such_column AND ")))
              .hasMessageContaining("no_such_column");
        }
        ResultRows rows = isOn ? user.runRewritten(query) : user.run(query);
        Client.assertSameRows(query.equals(Client.FUSED) ? fused : triangles, rows);

        String plan = user.run("EXPLAIN " + Client.FUSED).text();
        assertThat(plan).contains("Execution mode: vectorized");
        assertThat(plan.contains("Braid Report")).isEqualTo(isOn);
        assertThat(plan.contains("cells: " + cells)).isEqualTo(isOn);
        assertThat(user.get(Session.FLAG)).isEqualTo(Boolean.toString(isOn));
        assertThat(user.get(VECTORIZER)).isEqualTo("none");
      }
    }
    return null;
  }

  @Test
  void hundredsOfQueriesLeaveNothingOfBraidsBehind() throws Exception {
    Server server = Server.get(Server.Kind.INSTALLED);
    runSessions(2);
    long objects = braidsObjects(server);

    runSessions(4);

    assertThat(braidsObjects(server)).isLessThanOrEqualTo(objects);
  }

  /** Each compiles 51 queries, of which it runs one. */
  private static void runSessions(int count) throws Exception {
    for (int session = 0; session < count; session++) {
      try (Client user = Client.ofInstalledServer("ann")) {
        user.rewriteAlways();
        String query = session % 2 == 0 ? Client.FUSED : Client.TRIANGLES;
        user.runRewritten(query);
        for (int round = 0; round < 50; round++) {
          assertThat(user.run("EXPLAIN " + query).text()).contains("Demux Operator");
        }
      }
    }
  }

  /** Those that are live after a full collection. */
  private static long braidsObjects(Server server) throws IOException {
    List<String> histogram = server.inspect("GC.class_histogram").lines().toList();
    assertThat(histogram).anyMatch(line -> line.contains("HiveServer2"));
    return histogram.stream()
        .filter(line -> line.contains(" io.hivebraid."))
        .mapToLong(line -> Long.parseLong(line.strip().split("\\s+")[1]))
        .sum();
  }
}
