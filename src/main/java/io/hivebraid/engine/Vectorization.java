package io.hivebraid.engine;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.RowModeFallback;
import io.hivebraid.plan.VectorSafety;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.mr.MapRedTask;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.optimizer.physical.PhysicalContext;
import org.apache.hadoop.hive.ql.optimizer.physical.Vectorizer;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.TezWork;

/** Runs Hive's Vectorizer, which the hook has held back, so that each value stays stock Hive's. */
public final class Vectorization {
  private final HiveConf conf;
  private final Modes modes;
  private final UndoLog undoLog;

  Vectorization(HiveConf conf, Modes modes, UndoLog undoLog) {
    this.conf = conf;
    this.modes = modes;
    this.undoLog = undoLog;
  }

  /** Runs it as Hive would have. */
  public static void run(HiveConf conf, List<Task<?>> rootTasks) throws SemanticException {
    if (conf.getBoolVar(HiveConf.ConfVars.HIVE_VECTORIZATION_ENABLED)) {
      new Vectorizer().resolve(new PhysicalContext(conf, null, new Context(conf), rootTasks, null));
    }
  }

  /**
   * Vectorizes a work that a rewrite has changed, unless one of its operators needs rows.
   *
   * @param plainDecimals whether its input has 64-bit decimals only where stock Hive's has
   * @throws Declined if an operator needs vectors and cannot have them
   */
  void vectorize(BaseWork work, boolean plainDecimals) throws SemanticException, Declined {
    List<Operator<?>> operators = Operators.of(work);
    Modes.Demand demand = modes.demand(operators, plainDecimals);
    if (demand == Modes.Demand.ROWS) {
      return;
    }
    UndoLog fallbacks = new UndoLog();
    undoLog.include(fallbacks);
    for (Operator<?> operator : operators) {
      VectorSafety safety = modes.safety(operator, plainDecimals);
      if (!modes.isVectorized(operator) && RowModeFallback.covers(operator, safety)) {
        List<ExprNodeDesc> kept = Operators.expressions(operator);
        kept.replaceAll(value -> RowModeFallback.keep(value, safety));
        OperatorEdits.setExpressions(operator, kept, fallbacks);
      }
    }
    run(conf, Collections.singletonList(task(work)));
    if (!work.getVectorMode()) {
      fallbacks.undo();
      Declined.when(
          demand == Modes.Demand.VECTORS,
          "Hive could not vectorize a part of the new plan that has to stay on vectors: "
              + work.getNotVectorizedReason());
    }
  }

  /** A task with only this work. Hive vectorizes a reducer only within a Tez task. */
  private Task<?> task(BaseWork work) {
    if (work instanceof MapWork
        && "mr".equals(conf.getVar(HiveConf.ConfVars.HIVE_EXECUTION_ENGINE))) {
      MapRedTask job = new MapRedTask();
      job.setWork(new MapredWork());
      job.getWork().setMapWork((MapWork) work);
      return job;
    }
    TezTask task = new TezTask();
    task.setWork(new TezWork("vectorization"));
    task.getWork().add(work);
    return task;
  }
}
