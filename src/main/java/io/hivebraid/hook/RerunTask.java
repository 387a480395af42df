package io.hivebraid.hook;

import io.hivebraid.compat.DriverShim;
import java.util.ArrayList;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/**
 * The backup task of a rewritten DAG, which Hive starts if the DAG fails. It fails as well. If the
 * cause was a vertex, it does so in the words that make one of Hive's strategies compile and run
 * the statement again. Hive has no place for a strategy of Braid's own.
 */
final class RerunTask implements DriverShim.Action {

  /** Tez says this of a failure, but not of a DAG that was killed. */
  private static final String VERTEX_FAILED = "Vertex failed,";

  private static final Pattern CAUSE = Pattern.compile("(?m)^Caused by: (.*)");

  private final HiveConf conf;
  private final TezTask dag;
  private final Runnable onRerun;

  private RerunTask(HiveConf conf, TezTask dag, Runnable onRerun) {
    this.conf = conf;
    this.dag = dag;
    this.onRerun = onRerun;
  }

  static boolean isHeeded(HiveConf conf) {
    return conf.getBoolVar(ConfVars.HIVE_QUERY_REEXECUTION_ENABLED)
        && StringUtils.containsIgnoreCase(
            conf.getVar(ConfVars.HIVE_QUERY_REEXECUTION_STRATEGIES),
            DriverShim.CURRENT.rerunStrategy());
  }

  static void backUp(HiveConf conf, TezTask dag, Runnable onRerun) {
    Task<String> backup =
        DriverShim.CURRENT.newTask(
            "RERUN", StageType.DEPENDENCY_COLLECTION, new RerunTask(conf, dag, onRerun));
    backup.setId(dag.getId() + "-rerun");
    dag.setBackupTask(backup);
    // Hive frees the children from waiting for the failed DAG. They must wait for this instead.
    if (dag.getChildTasks() != null) {
      dag.setBackupChildrenTasks(new ArrayList<>(dag.getChildTasks()));
    }
  }

  /** Returns the code that the DAG would have: 2 if it failed, and 1 if it was killed. */
  @Override
  public int run(Context query, Consumer<Throwable> cause) {
    Throwable failure = DriverShim.CURRENT.failure(dag);
    cause.accept(failure);
    if (failure == null || !StringUtils.contains(failure.getMessage(), VERTEX_FAILED)) {
      return 1;
    }
    if (hasRunsLeft(query)) {
      onRerun.run();
      OperationLog.printError(
          "Braid: the rewritten plan failed, so the statement runs again on Hive's plan. Cause: "
              + rootCause(failure.getMessage()));
      cause.accept(
          new HiveException(
              "Braid asks for a rerun, as after '"
                  + DriverShim.CURRENT.rerunTrigger()
                  + "'. "
                  + failure.getMessage(),
              failure));
    }
    return 2;
  }

  /** Runs count from 1. The index stays 0 in a driver that never runs a statement again. */
  private boolean hasRunsLeft(Context query) {
    int run = query.getExecutionIndex();
    return run > 0 && run <= conf.getIntVar(ConfVars.HIVE_QUERY_MAX_REEXECUTION_COUNT);
  }

  /** Tez's diagnostics are stack traces as text, and Hive has just printed them in full. */
  private static String rootCause(String diagnostics) {
    String cause = StringUtils.substringBefore(diagnostics, "\n");
    for (Matcher causes = CAUSE.matcher(diagnostics); causes.find(); ) {
      cause = causes.group(1);
    }
    return cause;
  }
}
