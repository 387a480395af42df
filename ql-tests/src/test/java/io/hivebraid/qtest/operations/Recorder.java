package io.hivebraid.qtest.operations;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.Entity;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;

/** Notes what an audit or lineage hook sees, after analysis and after execution. */
public final class Recorder extends AbstractSemanticAnalyzerHook implements ExecuteWithHookContext {
  private static final List<String> SEEN = new ArrayList<>();

  /** What was seen since the last call. */
  static synchronized List<String> take() {
    List<String> seen = SEEN.stream().sorted().toList();
    SEEN.clear();
    return seen;
  }

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> rootTasks) {
    note("analyzed input", context.getInputs());
    note("analyzed output", context.getOutputs());
  }

  @Override
  public void run(HookContext context) {
    if (context.getQueryPlan().isExplain()) {
      return;
    }
    note("input", context.getInputs());
    note("output", context.getOutputs());
    note("columns " + context.getQueryPlan().getColumnAccessInfo().getTableToColumnAccessMap());
    context
        .getLinfo()
        .entrySet()
        .forEach(
            entry ->
                note(
                    "lineage "
                        + entry.getKey().getFieldSchema().getName()
                        + " "
                        + entry.getValue()));
  }

  private static void note(String kind, Collection<? extends Entity> entities) {
    entities.forEach(entity -> note(kind + " " + entity.getName()));
  }

  private static synchronized void note(String fact) {
    SEEN.add(fact);
  }
}
