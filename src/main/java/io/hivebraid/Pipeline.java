package io.hivebraid;

import io.hivebraid.config.BadSetting;
import io.hivebraid.config.Settings;
import io.hivebraid.correlation.CorrelationPass;
import io.hivebraid.cost.CostModel;
import io.hivebraid.engine.Dag;
import io.hivebraid.engine.Splicer;
import io.hivebraid.engine.Surgery;
import io.hivebraid.engine.Vectorization;
import io.hivebraid.engine.mr.MrDag;
import io.hivebraid.engine.tez.TezDag;
import io.hivebraid.explain.Report;
import io.hivebraid.multiway.MultiwayPass;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Pass;
import io.hivebraid.validate.Validator;
import java.util.Arrays;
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

/** The path of one query: read, decide, check, write, and let Hive vectorize. */
final class Pipeline {
  private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);

  /** Planning time grows faster than the number of stages. */
  private static final int MOST_STAGES = 500;

  private final Settings settings;
  private final List<Task<?>> rootTasks;
  private final boolean asksForOrder;
  private final Surgery surgery = new Surgery();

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
    } catch (Unsupported e) {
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
    surgery.undo();
    Vectorization.run(settings.conf(), rootTasks);
    return new Report(settings).standAside(reason);
  }

  /** The passes, in the order in which they may claim a stage. */
  private List<Pass> passes(CostModel costs) {
    return Arrays.asList(
        // First, since a join that has been fused with an aggregate is lost to its join graph.
        new MultiwayPass(settings, costs), new CorrelationPass(settings, costs));
  }

  private Report rewrite(Report report) throws Unsupported, SemanticException {
    Map<Dag, Decisions> rewrites = new LinkedHashMap<>();
    for (Dag dag : dags()) {
      Plan plan = dag.read(asksForOrder);
      Unsupported.when(
          plan.stages().size() > MOST_STAGES, "the plan has more than " + MOST_STAGES + " stages");
      CostModel costs = new CostModel(plan, settings);
      Decisions decisions = new Decisions(plan);
      passes(costs).forEach(pass -> pass.decide(decisions));
      Validator.check(decisions);
      report.add(decisions, costs);
      if (!decisions.isEmpty() && settings.mode() != Settings.Mode.ADVISE) {
        rewrites.put(dag, decisions);
      }
    }
    Splicer splicer = new Splicer(settings, surgery);
    for (Map.Entry<Dag, Decisions> rewrite : rewrites.entrySet()) {
      rewrite.getKey().write(rewrite.getValue(), splicer, surgery);
    }
    Vectorization.run(settings.conf(), rootTasks);
    for (Dag dag : rewrites.keySet()) {
      splicer.finish(dag.works());
      dag.finish();
    }
    return report;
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
