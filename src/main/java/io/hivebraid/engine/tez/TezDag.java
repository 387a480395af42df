package io.hivebraid.engine.tez;

import io.hivebraid.engine.Dag;
import io.hivebraid.engine.Splicer;
import io.hivebraid.engine.UndoLog;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezWork;

/** The vertices and edges of one Tez task. */
public final class TezDag implements Dag {
  private final TezTask task;
  private final HiveConf conf;

  public TezDag(TezTask task, HiveConf conf) {
    this.task = task;
    this.conf = conf;
  }

  @Override
  public Plan read(Modes modes, boolean asksForOrder) {
    return new TezReader(new Vertices(task.getWork())).read(modes, asksForOrder);
  }

  @Override
  public void write(PhysicalPlan plan, Splicer splicer, UndoLog undoLog)
      throws SemanticException, Declined {
    works().forEach(undoLog::remember);
    Map<Fusion, ReduceWork> reducers = splicer.splice(plan, StepInput::source);
    for (Stage stage : plan.stock().stages()) {
      if (!stage.vertex().equals(stage.stockVertex())) {
        // The map joins from this one on have left the scan.
        BaseWork scan =
            plan.keeperOf(plan.stock().stageOf(stage.work().getAnyRootOperator())).work();
        undoLog.set(scan::getDummyOps, scan::setDummyOps, Operators.hashTables(Operators.of(scan)));
      }
    }
    TezWork graph =
        new TezWriter(new Vertices(task.getWork()), plan, reducers, conf, undoLog)
            .write(splicer::firstRound);
    undoLog.set(task::getWork, task::setWork, graph);
  }

  @Override
  public List<BaseWork> works() {
    return new Vertices(task.getWork())
        .all().stream()
            .flatMap(vertex -> Vertices.parts(vertex).stream())
            .collect(Collectors.toList());
  }

  @Override
  public void finish() {
    new TezCheck(new Vertices(task.getWork())).run();
  }
}
