package io.hivebraid.plan;

import java.util.Set;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** A shuffle that only sorts, for the windows or aggregates that Hive's own operators compute. */
public final class SortStep extends Step {
  SortStep(Stage stage) throws Unsupported {
    super(stage);
    Unsupported.when(
        Operators.tree(stage.root(), operator -> !Operators.needsSortedRows(operator)).stream()
            .anyMatch(operator -> Operators.children(operator).isEmpty()),
        "it sorts or distributes rows for a sink or a later step");
    for (Shuffle input : stage.inputs()) {
      Unsupported.when(input.hasDistinctKeys(), "several DISTINCT aggregates share its sort");
    }
  }

  @Override
  public String label() {
    return stage().operators().stream().anyMatch(PTFOperator.class::isInstance)
        ? "window"
        : "aggregate";
  }

  @Override
  Set<Integer> keysEqualToOutput(ExprNodeDesc value) {
    return keysEqualToInput(Lineage.through(value, stage().root()), 0);
  }
}
