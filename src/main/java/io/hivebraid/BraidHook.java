package io.hivebraid;

import io.hivebraid.config.BadSetting;
import io.hivebraid.config.Settings;
import io.hivebraid.explain.Report;
import io.hivebraid.explain.ReportTask;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Driver;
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

  @Override
  public ASTNode preAnalyze(HiveSemanticAnalyzerHookContext context, ASTNode tree) {
    Deferral deferral = new Deferral(context.getConf());
    // An earlier statement may have failed to compile.
    deferral.end();
    if (context.getConf().getBoolean(Settings.ENABLED, false) && Statements.mayRunQuery(tree)) {
      deferral.begin(Statements.asksForOrder(tree));
      if (!Environment.obstacle(context.getConf()).isPresent()) {
        deferral.holdBackVectorizer();
      }
    }
    return tree;
  }

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> rootTasks)
      throws SemanticException {
    Deferral deferral = new Deferral(context.getConf());
    if (!deferral.isActive()) {
      return;
    }
    boolean asksForOrder = deferral.asksForOrder();
    deferral.end();
    try {
      optimize(context, rootTasks, asksForOrder);
    } catch (BadSetting e) {
      LOG.error("Braid: {}", e.getMessage());
      throw new SemanticException(e.getMessage());
    } catch (LinkageError e) {
      // Not even the report can be made, so this line uses nothing of Braid's or Hive's plan.
      announce(
          "Braid: stands aside, because of this: "
              + Environment.obstacle(context.getConf()).orElse("it does not link with Hive: " + e));
    }
  }

  private static void optimize(
      HiveSemanticAnalyzerHookContext context, List<Task<?>> rootTasks, boolean asksForOrder)
      throws SemanticException {
    ExplainWork explain =
        rootTasks.size() == 1 && rootTasks.get(0) instanceof ExplainTask
            ? ((ExplainTask) rootTasks.get(0)).getWork()
            : null;
    Settings settings =
        new Settings((HiveConf) context.getConf(), SessionState.get().getHiveVariables());
    List<Task<?>> tasks = explain == null ? rootTasks : explain.getRootTasks();
    Optional<String> obstacle = Environment.obstacle(context.getConf());
    boolean isOrdered = asksForOrder || Statements.viewAsksForOrder(context.getInputs());
    Report report =
        obstacle.isPresent()
            ? new Report(settings).standAside(obstacle.get())
            : new Pipeline(settings, tasks, isOrdered)
                .run(explain != null && explain.isFormatted());
    if (explain != null) {
      tasks.add(new ReportTask(report));
    }
    if (!tasks.isEmpty() || context.getHiveOperation() == HiveOperation.QUERY) {
      announce(report.line());
    }
  }

  /** HiveServer2 copies this logger to the operation log at every logging level. */
  private static void announce(String line) {
    new SessionState.LogHelper(LoggerFactory.getLogger(Driver.class)).printInfo(line);
  }
}
