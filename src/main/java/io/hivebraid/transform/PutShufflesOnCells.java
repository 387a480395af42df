package io.hivebraid.transform;

import io.hivebraid.physical.Aggregate;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Join;
import io.hivebraid.physical.Operation;
import io.hivebraid.physical.Partitioning;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Sort;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.AggregateReducer;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.JoinReducer;
import io.hivebraid.plan.Reducer;
import io.hivebraid.plan.SortReducer;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes a fusion of each vertex whose stages can all run on cells. Most vertices are one stage. */
final class PutShufflesOnCells implements Transform {
  private final PlanningContext context;

  PutShufflesOnCells(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    Map<String, List<Stage>> vertices = new LinkedHashMap<>();
    for (Stage stage : plan.stock().stages()) {
      if (!stage.isScan() && !plan.isFused(stage)) {
        vertices.computeIfAbsent(stage.vertex(), name -> new ArrayList<>()).add(stage);
      }
    }
    PhysicalPlan result = plan;
    for (List<Stage> stages : vertices.values()) {
      try {
        result = withVertex(result, stages);
      } catch (Declined reason) {
        result = result.keeping(stages, reason);
      }
    }
    return result;
  }

  private PhysicalPlan withVertex(PhysicalPlan plan, List<Stage> stages) throws Declined {
    PhysicalPlan result = plan;
    for (Stage stage : stages) {
      Reducer reducer = stage.reducer();
      int[] keys = IntStream.range(0, reducer.keyTypes().size()).toArray();
      Step step = new Step(operation(reducer), Partitioning.onKeys(keys));
      result = result.with(new Fusion(Collections.singletonList(step)));
    }
    // Rows that Hive hands on within the vertex have to stay within a cell.
    for (Correlation flow : context.correlations.jobFlows()) {
      if (stages.contains(flow.one) && stages.contains(flow.other)) {
        result = result.with(new Merger(context).merge(result, flow));
      }
    }
    return result;
  }

  private Operation operation(Reducer reducer) throws Declined {
    if (reducer instanceof JoinReducer) {
      return new Join((JoinReducer) reducer, context.stock.modes());
    }
    return reducer instanceof AggregateReducer
        ? new Aggregate((AggregateReducer) reducer, context.stock.modes())
        : new Sort((SortReducer) reducer);
  }
}
