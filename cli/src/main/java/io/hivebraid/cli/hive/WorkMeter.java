package io.hivebraid.cli.hive;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.hive.ql.MapRedStats;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.Counters;
import org.apache.tez.common.counters.TaskCounter;
import org.apache.tez.common.counters.TezCounters;

/** A post-execution hook that notes the {@link Work} of each session's latest statement. */
public final class WorkMeter implements ExecuteWithHookContext {
  private static final Map<SessionState, Work> LATEST =
      Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public void run(HookContext context) {
    SessionState session = SessionState.get();
    Work work = Work.NONE;
    for (TezTask task : Utilities.getTezTasks(context.getQueryPlan().getRootTasks())) {
      work = work.plus(ofDag(task));
    }
    if (session.getMapRedStats() != null) {
      for (MapRedStats job : session.getMapRedStats().values()) {
        work = work.plus(ofJob(job.getCounters()));
      }
    }
    LATEST.put(session, work);
  }

  static Work latest(SessionState session) {
    return LATEST.getOrDefault(session, Work.NONE);
  }

  private static Work ofDag(TezTask task) {
    TezCounters counters = task.getTezCounters();
    return new Work(
        (int) task.getWork().getAllWork().stream().filter(WorkMeter::isReducer).count(),
        counters == null ? 0 : counters.findCounter(TaskCounter.SHUFFLE_BYTES).getValue());
  }

  private static boolean isReducer(BaseWork vertex) {
    return (vertex instanceof MergeJoinWork join ? join.getMainWork() : vertex)
        instanceof ReduceWork;
  }

  private static Work ofJob(Counters counters) {
    return new Work(
        1,
        counters == null
            ? 0
            : counters.getCounter(org.apache.hadoop.mapreduce.TaskCounter.REDUCE_SHUFFLE_BYTES));
  }
}
