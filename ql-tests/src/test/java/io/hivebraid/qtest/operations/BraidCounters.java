package io.hivebraid.qtest.operations;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.tez.common.counters.TezCounter;

/** A post-execution hook that keeps Braid's counters of the latest Tez query. */
public final class BraidCounters implements ExecuteWithHookContext {
  private static volatile Map<String, Long> latest = Map.of();

  @Override
  public void run(HookContext context) {
    for (TezTask task : Utilities.getTezTasks(context.getQueryPlan().getRootTasks())) {
      Map<String, Long> totals = new HashMap<>();
      if (task.getTezCounters() != null) {
        for (TezCounter counter : task.getTezCounters().getGroup("HIVE")) {
          totals.merge(
              counter.getName().replaceFirst("_(Map|Reducer)_.*", ""),
              counter.getValue(),
              Long::sum);
        }
      }
      latest = totals;
    }
  }

  static void listenTo(Shop shop) throws SQLException {
    shop.session.set("hive.exec.post.hooks", BraidCounters.class.getName());
  }

  static long get(String name) {
    return latest.getOrDefault(name, 0L);
  }
}
