package io.hivebraid.transform;

import io.hivebraid.compat.HiveVars;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.SharedScan;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.physical.VertexGraph;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;

/** Whether the engine can run a plan's rewrites together, with the rows that it gives without. */
final class Feasibility {
  private final PlanningContext context;

  Feasibility(PlanningContext context) {
    this.context = context;
  }

  boolean allows(PhysicalPlan plan) {
    try {
      check(plan);
      return true;
    } catch (Declined reason) {
      return false;
    }
  }

  void check(PhysicalPlan plan) throws Declined {
    EngineTraits engine = plan.stock().engine();
    VertexGraph graph = new VertexGraph(plan);
    for (SharedScan scan : plan.sharedScans()) {
      Object job = graph.vertex(scan.keeper());
      Declined.when(
          engine.tiesScansToReducers()
              && !(job instanceof Fusion
                  && scan.scans().stream().allMatch(stage -> graph.vertex(stage) == job)),
          "they feed jobs that do not become one");
    }
    Declined.when(
        BinaryKeys.areDisturbed(plan.stock(), plan.fusions(), plan.sharedScans()),
        "a later shuffle on a BINARY key depends on how its rows were made");
    Declined.when(
        graph.hasCycle(), "it would close a cycle: one of its inputs needs its output first");
    Declined.when(
        graph.hasParallelEdges() && !engine.allowsParallelEdges(),
        "it would need two edges between the same two vertices");
    for (SharedScan scan : plan.sharedScans()) {
      checkHashTables(scan.scans());
      checkMode(scan.scans(), plan);
    }
    for (Fusion fusion : plan.fusions()) {
      checkHashTables(fusion.stages());
      if (engine.materializesBetweenStages()) {
        // Operators that Hive runs in the next job's mappers join those of the stage before.
        for (Stage stage : plan.stock().stages()) {
          checkMode(fusion.hosts(stage) ? Arrays.asList(stage) : Collections.emptyList(), plan);
        }
      }
    }
  }

  /** Hive lets the hash tables of each vertex fill a task. Now they would share one. */
  private void checkHashTables(List<Stage> stages) throws Declined {
    Map<BaseWork, Double> bytes = new IdentityHashMap<>();
    stages.forEach(
        stage -> bytes.merge(stage.work(), context.costs.hashTableBytes(stage), Double::sum));
    HiveConf.ConfVars setting = HiveVars.BROADCAST_LIMIT;
    double limit =
        Math.max(context.settings.conf().getLongVar(setting), Collections.max(bytes.values()));
    Declined.when(
        bytes.values().stream().mapToDouble(Double::doubleValue).sum() > limit,
        "the hash tables of their map joins would together exceed " + setting.varname,
        "raise that setting, if a task has the memory");
  }

  /** What is left of some stages has to run in one mode. */
  private static void checkMode(List<Stage> stages, PhysicalPlan plan) throws Declined {
    Modes modes = plan.stock().modes();
    Set<Operator<?>> running = new HashSet<>();
    for (Stage stage : stages) {
      running.addAll(
          stage.isScan()
              ? Operators.tree(stage.root())
              : plan.fusionOf(stage).stepOf(stage).followers());
    }
    for (Fusion fusion : plan.fusions()) {
      for (Step step : fusion.steps()) {
        for (StepInput input : step.inputs()) {
          if (stages.contains(input.shuffle().from())
              && !plan.stock().passesFile(input.shuffle(), fusion.stages())) {
            running.removeAll(Operators.tree(input.replaced()));
            running.addAll(computers(input, modes));
          }
        }
      }
    }
    modes.demand(running, stages.stream().noneMatch(Stage::isScan));
  }

  /** The operators that compute an input's columns, but for the root of their stage. */
  private static List<Operator<?>> computers(StepInput input, Modes modes) {
    List<Operator<?>> operators = new ArrayList<>();
    if (!input.columns().stream().allMatch(modes.anywhere()::isSafe)) {
      operators.add(input.replaced());
    }
    Stage stage = input.shuffle().from();
    for (Operator<?> at = input.source();
        at != null && at != stage.root();
        at = Lineage.above(at)) {
      operators.add(at);
    }
    return operators;
  }
}
