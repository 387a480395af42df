package io.hivebraid;

import com.google.common.collect.Maps;
import io.hivebraid.config.BadSetting;
import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.engine.Dag;
import io.hivebraid.engine.Splicer;
import io.hivebraid.engine.StockVectorization;
import io.hivebraid.engine.UndoLog;
import io.hivebraid.engine.VectorTuning;
import io.hivebraid.engine.Vectorization;
import io.hivebraid.engine.mr.MrDag;
import io.hivebraid.engine.tez.TezDag;
import io.hivebraid.explain.Report;
import io.hivebraid.hook.IdleKryos;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.WidenedKeys;
import io.hivebraid.transform.Transforms;
import io.hivebraid.validate.Validator;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The path of one query: read Hive's plan, transform it, validate that, and write it back. */
final class Pipeline {
  private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);

  /** Planning time grows faster than the number of stages. */
  private static final int MOST_STAGES = 500;

  static {
    IdleKryos.watch();
  }

  private final Settings settings;
  private final List<Task<?>> rootTasks;
  private final boolean asksForOrder;
  private final UndoLog undoLog = new UndoLog();

  Pipeline(Settings settings, List<Task<?>> rootTasks, boolean asksForOrder) {
    this.settings = settings;
    this.rootTasks = rootTasks;
    this.asksForOrder = asksForOrder;
  }

  /** Leaves either the rewritten plan or Hive's own, vectorized as far as it can be. */
  Report run(boolean wantsOutlines) throws SemanticException {
    String reason;
    try {
      return rewrite(new Report(settings).withOutlines(wantsOutlines));
    } catch (Declined e) {
      reason = e.getMessage();
    } catch (BadSetting e) {
      throw e;
    } catch (SemanticException
        | RuntimeException
        | LinkageError
        | AssertionError
        | StackOverflowError e) {
      reason = "a fault in Braid: " + e;
      if (settings.isOn(Settings.STRICT)) {
        throw new SemanticException("The query failed because of " + reason, e);
      }
      LOG.warn("Braid could not plan the query, which runs as Hive planned it", e);
    }
    undoLog.undo();
    Vectorization.run(settings.conf(), rootTasks);
    return new Report(settings).standAside(reason);
  }

  private Report rewrite(Report report) throws Declined, SemanticException {
    StockVectorization stock = new StockVectorization(settings.conf(), rootTasks);
    Map<Dag, PhysicalPlan> rewrites = new LinkedHashMap<>();
    for (Dag dag : dags()) {
      Plan plan = dag.read(stock.modes(), asksForOrder);
      Declined.when(
          plan.stages().size() > MOST_STAGES, "the plan has more than " + MOST_STAGES + " stages");
      WidenedKeys.pinModes(plan);
      CostModel costs;
      PhysicalPlan rewritten;
      do {
        costs = new CostModel(plan, settings);
        rewritten = Transforms.plan(plan, settings, costs);
      } while (pinForwarders(rewritten));
      Validator.check(rewritten);
      report.add(plan, rewritten, costs);
      if (!rewritten.isStock() && settings.mode() != Settings.Mode.ADVISE) {
        rewrites.put(dag, rewritten);
      }
    }
    Splicer splicer = new Splicer(settings, stock, undoLog);
    Map<Dag, PhysicalPlan> spliced = Maps.filterValues(rewrites, plan -> !plan.keepsVertices());
    for (Map.Entry<Dag, PhysicalPlan> rewrite : spliced.entrySet()) {
      rewrite.getKey().write(rewrite.getValue(), splicer, undoLog);
    }
    splicer.finish(spliced.keySet());
    for (Map.Entry<Dag, PhysicalPlan> rewrite : rewrites.entrySet()) {
      VectorTuning.apply(rewrite.getKey(), rewrite.getValue(), settings, undoLog);
    }
    spliced.keySet().forEach(Dag::finish);
    return report;
  }

  /**
   * A stage that forwards its partitions to another can run on cells only if that one does too.
   * This pins those that would do so alone, and says whether there were any.
   */
  private static boolean pinForwarders(PhysicalPlan plan) {
    List<Stage> alone =
        plan.stock().shuffles().stream()
            .filter(out -> out.isForwarded() && plan.isFused(out.from()) && !plan.isFused(out.to()))
            .map(Shuffle::from)
            .collect(Collectors.toList());
    for (Stage stage : plan.stock().stages()) {
      if (alone.stream().anyMatch(sender -> sender.stockVertex().equals(stage.stockVertex()))) {
        stage.pin("a later step relies on its partitioning");
      }
    }
    return !alone.isEmpty();
  }

  private List<Dag> dags() {
    if ("mr".equals(settings.conf().getVar(HiveConf.ConfVars.HIVE_EXECUTION_ENGINE))) {
      return Collections.singletonList(new MrDag(rootTasks, settings.conf()));
    }
    return Utilities.getTezTasks(rootTasks).stream()
        .map(task -> new TezDag(task, settings.conf()))
        .collect(Collectors.toList());
  }
}
