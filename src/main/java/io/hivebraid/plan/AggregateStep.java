package io.hivebraid.plan;

import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;

/** The reduce side of a GROUP BY or DISTINCT. */
public final class AggregateStep extends Step {
  private final GroupByDesc desc;

  AggregateStep(Stage stage) throws Unsupported {
    super(stage);
    desc = ((GroupByOperator) stage.root()).getConf();
    Unsupported.when(
        desc.isGroupingSetsPresent()
            || desc.getGroupingSetPosition() >= 0
            || desc.getOutputColumnNames().size()
                != desc.getKeys().size() + desc.getAggregators().size(),
        "grouping sets blank its keys");
    Unsupported.when(
        desc.getMode() != GroupByDesc.Mode.MERGEPARTIAL
            && desc.getMode() != GroupByDesc.Mode.COMPLETE
            && desc.getMode() != GroupByDesc.Mode.PARTIAL2,
        "it is one of the two deliberate stages of hive.groupby.skewindata");
    for (Shuffle input : stage.inputs()) {
      List<ExprNodeDesc> groups = input.resolve(desc.getKeys());
      Unsupported.when(
          keys(input).stream().anyMatch(key -> Expressions.indexOf(groups, key) < 0),
          "the aggregate is partitioned on something other than its keys");
    }
    Unsupported.when(
        Expressions.types(desc.getKeys()).stream().anyMatch(Expressions::hasFloatingPoint),
        Steps.FLOATING_KEY);
    for (AggregationDesc call : desc.getAggregators()) {
      Unsupported.when(
          call.getDistinct()
              && Expressions.types(call.getParameters()).stream()
                  .anyMatch(Expressions::hasFloatingPoint),
          Steps.FLOATING_KEY);
    }
  }

  @Override
  public String label() {
    return "aggregate";
  }

  public GroupByDesc desc() {
    return desc;
  }

  @Override
  Set<Integer> keysEqualToOutput(ExprNodeDesc value) {
    return keysEqualToInput(Lineage.through(value, stage().root()), 0);
  }
}
