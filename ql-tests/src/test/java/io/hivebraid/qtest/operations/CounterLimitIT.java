package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.rows.ResultRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.MapRedStats;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop reads its limit once for a process, where it is raised. So these count for themselves. */
class CounterLimitIT {
  private static final String BRANCH =
      "SELECT shop, sum(qty * %1$d) c FROM sales WHERE (id + shop) %% %1$d = 1 GROUP BY shop"
          + " HAVING sum(qty * %1$d) > %1$d";

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void aFusedJobHasNoCounterForAnOperatorOrAScan(String isVectorized) throws Exception {
    try (Shop shop = open(Engine.MR)) {
      ResultRows stock = onTezWithoutBraid(shop, union(16));
      shop.session.set("hive.vectorized.execution.enabled", isVectorized);
      // One scan with many readers in vector mode, and a scan for each reader in row mode.
      shop.session.set("hivevar:hive.optimize.correlation.input", isVectorized);

      Shop.assertSameRows(stock, shop.run(union(16)));

      assertThat(fusedJob())
          .hasSizeLessThan(MRJobConfig.COUNTERS_MAX_DEFAULT)
          .contains("RECORDS_IN", "BRAID_BLOCKS_SENT")
          .noneMatch(name -> name.matches("RECORDS_OUT_OPERATOR_(?!MAP_).*"));
    }
  }

  @Test
  void aFusedJobCountsTheRowsOfAsManyTargetsAsItHasRoomFor() throws Exception {
    try (Shop shop = open(Engine.MR)) {
      shop.session.set(MRJobConfig.COUNTERS_MAX_KEY, 102);
      shop.session.set("hive.stats.autogather", false);
      shop.session.set("hive.multigroupby.singlereducer", false);
      for (int i = 2; i < 6; i++) {
        shop.run("CREATE TEMPORARY TABLE target" + i + " (shop INT, c BIGINT)");
      }
      String insert = "INSERT INTO target%1$d SELECT shop, sum(qty * %1$d) GROUP BY shop";

      shop.run("FROM sales " + repeat(4, insert::formatted, " "));

      assertThat(fusedJob()).filteredOn(name -> name.matches("RECORDS_OUT_\\d.*")).hasSize(2);
      assertThat(shop.run("SELECT * FROM target5").values()).hasSize(40);
    }
  }

  @Test
  void aFusedDagKeepsHivesCountersAndAddsOnlyBraidsFew() throws Exception {
    try (Shop shop = open(Engine.TEZ)) {
      shop.runStock(union(8));
      int stock = Names.ofJobs.get(0).size();
      shop.run(union(8));
      assertThat(fusedJob())
          .hasSizeLessThan(stock + 10)
          .anyMatch(name -> name.startsWith("RECORDS_OUT_OPERATOR_FIL_"));
    }
  }

  private static Shop open(Engine engine) throws Exception {
    Shop shop = new Shop(engine);
    shop.session.set("hive.exec.post.hooks", Names.class.getName());
    return shop;
  }

  private static ResultRows onTezWithoutBraid(Shop shop, String query) throws SQLException {
    shop.session.set("hive.execution.engine", Engine.TEZ);
    ResultRows rows = shop.runStock(query);
    shop.session.set("hive.execution.engine", Engine.MR);
    return rows;
  }

  private static String union(int branches) {
    return "SELECT count(*), sum(c) FROM (%s) z"
        .formatted(repeat(branches, BRANCH::formatted, " UNION ALL "));
  }

  private static String repeat(int count, IntFunction<String> part, String separator) {
    return IntStream.range(2, 2 + count).mapToObj(part).collect(Collectors.joining(separator));
  }

  private static List<String> fusedJob() {
    return Names.ofJobs.stream().filter(job -> job.contains("BRAID_CELLS")).findAny().orElseThrow();
  }

  /** Notes the names of the counters of each job or DAG of the latest statement. */
  public static final class Names implements ExecuteWithHookContext {
    static volatile List<List<String>> ofJobs;

    @Override
    public void run(HookContext context) {
      List<List<String>> jobs = new ArrayList<>();
      for (TezTask dag : Utilities.getTezTasks(context.getQueryPlan().getRootTasks())) {
        List<String> names = new ArrayList<>();
        dag.getTezCounters().forEach(group -> group.forEach(one -> names.add(one.getName())));
        jobs.add(names);
      }
      for (MapRedStats job : SessionState.get().getMapRedStats().values()) {
        List<String> names = new ArrayList<>();
        job.getCounters().forEach(group -> group.forEach(one -> names.add(one.getName())));
        jobs.add(names);
      }
      ofJobs = jobs;
    }
  }
}
