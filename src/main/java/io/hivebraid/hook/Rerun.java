package io.hivebraid.hook;

import io.hivebraid.config.Settings;
import io.hivebraid.runtime.broadcast.BroadcastJoinOperator;
import io.hivebraid.runtime.operator.BraidOperator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.WriteEntity;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;

/**
 * Runs a rewritten statement again on Hive's plan if one of its vertices fails. Hive compiles it
 * again with the same instance of the hook, and so with the same instance of this class.
 */
public final class Rerun {
  private volatile String failedCommand;

  /** Why the statement must keep Hive's plan, if it has failed on Braid's. */
  public Optional<String> obstacle(HiveSemanticAnalyzerHookContext context) {
    return failedCommand != null && failedCommand.equals(context.getCommand())
        ? Optional.of("the rewritten plan failed, and this is the rerun")
        : Optional.empty();
  }

  /** Watches the DAGs that have Braid's operators, if the settings ask for a rerun. */
  public void watch(
      HiveSemanticAnalyzerHookContext context, Settings settings, List<Task<?>> rootTasks) {
    if (!settings.isOn(Settings.RERUN)
        || settings.isOn(Settings.STRICT)
        || !RerunTask.isHeeded(settings.conf())
        || context.getOutputs().stream().anyMatch(Rerun::mayKeepRowsOfAFailedRun)) {
      return;
    }
    String command = context.getCommand();
    for (TezTask dag : Utilities.getTezTasks(rootTasks)) {
      if (isRewritten(dag)) {
        RerunTask.backUp(settings.conf(), dag, () -> failedCommand = command);
      }
    }
  }

  /** A storage handler may send rows to another system as the tasks produce them. */
  private static boolean mayKeepRowsOfAFailedRun(WriteEntity output) {
    return output.getTable() != null && output.getTable().isNonNative();
  }

  private static boolean isRewritten(TezTask dag) {
    return dag.getWork().getAllWork().stream()
        .flatMap(vertex -> vertex.getAllOperators().stream())
        .anyMatch(
            operator ->
                operator instanceof BraidOperator || operator instanceof BroadcastJoinOperator);
  }
}
