package io.hivebraid;

import io.hivebraid.compat.Descs;
import io.hivebraid.config.BadSetting;
import io.hivebraid.config.Settings;
import io.hivebraid.explain.Report;
import io.hivebraid.explain.ReportTask;
import io.hivebraid.hook.Environment;
import io.hivebraid.hook.OperationLog;
import io.hivebraid.hook.Overrides;
import io.hivebraid.hook.Rerun;
import io.hivebraid.hook.StatisticsLinker;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ExplainTask;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.HiveOperation;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Braid's entry point. Name it in {@code hive.semantic.analyzer.hook}, and turn it on with {@code
 * hive.optimize.correlation}.
 */
public final class BraidHook extends AbstractSemanticAnalyzerHook {
  private static final Logger LOG = LoggerFactory.getLogger(BraidHook.class);

  private final Rerun rerun = new Rerun();

  // What the first call learned of the statement. Each of Hive's drivers has a hook of its own.
  private boolean isQuery;
  private boolean asksForOrder;
  private Optional<String> obstacle = Optional.empty();

  @Override
  public ASTNode preAnalyze(HiveSemanticAnalyzerHookContext context, ASTNode tree) {
    Overrides overrides = new Overrides(context.getConf());
    // An earlier statement may have failed to compile, or this one may be nested in another.
    overrides.undo();
    boolean isOn = context.getConf().getBoolean(Settings.ENABLED, false);
    if (isOn) {
      overrides.stopHivesOptimizer();
    }
    isQuery = isOn && Statements.mayRunQuery(tree);
    if (isQuery) {
      asksForOrder = Statements.asksForOrder(tree);
      obstacle = Environment.obstacle(context.getConf(), SessionState.get().getHiveVariables());
      if (!obstacle.isPresent()) {
        obstacle = rerun.obstacle(context);
      }
      if (!obstacle.isPresent()) {
        overrides.holdBackVectorizer();
      }
    }
    return tree;
  }

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> rootTasks)
      throws SemanticException {
    new Overrides(context.getConf()).undo();
    if (!isQuery) {
      return;
    }
    try {
      optimize(context, rootTasks);
    } catch (BadSetting e) {
      LOG.error("Braid: {}", e.getMessage());
      throw new SemanticException(e.getMessage());
    } catch (LinkageError e) {
      // Not even the report can be made, so this line uses nothing of Braid's or Hive's plan.
      OperationLog.print(
          "Braid: stands aside, because of this: "
              + obstacle.orElse("it does not link with Hive: " + e));
    }
  }

  private void optimize(HiveSemanticAnalyzerHookContext context, List<Task<?>> rootTasks)
      throws SemanticException {
    ExplainWork explain =
        rootTasks.size() == 1 && rootTasks.get(0) instanceof ExplainTask
            ? ((ExplainTask) rootTasks.get(0)).getWork()
            : null;
    Settings settings =
        new Settings(
            (HiveConf) context.getConf(), SessionState.get().getHiveVariables(), explain != null);
    List<Task<?>> tasks = explain == null ? rootTasks : Descs.rootTasks(explain);
    boolean isOrdered = asksForOrder || Statements.viewAsksForOrder(context.getInputs());
    Report report =
        obstacle.isPresent()
            ? new Report(settings).standAside(obstacle.get())
            : new Pipeline(settings, tasks, isOrdered)
                .run(explain != null && explain.isFormatted());
    if (explain != null) {
      tasks.add(ReportTask.of(report));
    } else if (!obstacle.isPresent()) {
      StatisticsLinker.schedule(settings.conf(), tasks);
      rerun.watch(context, settings, tasks);
    }
    // Hive checks the user's privileges only after this hook, and then runs the tasks.
    if (report.restsOnRows() && settings.authorizes()) {
      if (explain == null) {
        tasks.add(0, ReportTask.of(report));
      }
    } else if (!tasks.isEmpty() || context.getHiveOperation() == HiveOperation.QUERY) {
      OperationLog.print(report.line());
    }
  }
}
