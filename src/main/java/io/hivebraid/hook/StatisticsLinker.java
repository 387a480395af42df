package io.hivebraid.hook;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.DriverShim;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.hooks.PrivateHookContext;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.api.StageType;
import org.apache.hadoop.hive.ql.plan.mapper.PlanMapper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells the query's {@link PlanMapper} which row operator each vector operator replaced, so that
 * Hive can plan the query again with the row counts of this run. The Vectorizer does so itself when
 * Hive calls it. Braid calls it from a semantic hook, where the mapper is out of reach.
 */
public final class StatisticsLinker implements ExecuteWithHookContext {
  private static final Logger LOG = LoggerFactory.getLogger(StatisticsLinker.class);

  /** Has Hive do so before it runs the statement being compiled, if it can collect row counts. */
  public static void schedule(HiveConf conf, List<Task<?>> rootTasks) {
    if (!conf.getBoolVar(HiveConf.ConfVars.HIVE_QUERY_REEXECUTION_ENABLED)
        || Utilities.getTezTasks(rootTasks).isEmpty()) {
      return;
    } else if (DriverShim.CURRENT.loadsHooksLate()) {
      new Overrides(conf).runFirstBeforeExecution(StatisticsLinker.class);
    } else {
      Task<?> first =
          DriverShim.CURRENT.newTask(
              "LINK",
              StageType.DEPENDENCY_COLLECTION,
              (query, failure) -> {
                link(query.getPlanMapper(), rootTasks);
                return 0;
              });
      first.setId("Braid-links");
      rootTasks.add(0, first);
    }
  }

  @Override
  public void run(HookContext context) {
    new Overrides(context.getConf()).undo();
    link(
        ((PrivateHookContext) context).getContext().getPlanMapper(),
        Descs.rootTasks(context.getQueryPlan()));
  }

  private static void link(PlanMapper mapper, List<Task<?>> rootTasks) {
    // A vector operator has the very descriptor of its row operator.
    Map<OperatorDesc, Operator<?>> planned = new IdentityHashMap<>();
    for (Operator<?> operator : mapper.getAll(Operator.class)) {
      planned.put(operator.getConf(), operator);
    }
    for (TezTask task : Utilities.getTezTasks(rootTasks)) {
      for (BaseWork vertex : task.getWork().getAllWork()) {
        for (Operator<?> running : vertex.getAllOperators()) {
          link(mapper, planned.getOrDefault(running.getConf(), running), running);
        }
      }
    }
  }

  private static void link(PlanMapper mapper, Operator<?> planned, Operator<?> running) {
    try {
      if (planned != running) {
        mapper.link(planned, running);
      }
    } catch (RuntimeException e) {
      // The mapper refuses an operator that looks like two others. That only loses a row count.
      LOG.debug("Braid could not link {} to {}", running, planned, e);
    }
  }
}
