package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;

/**
 * The reduce side of a GROUP BY or DISTINCT. Grouping sets were expanded before the shuffle, so
 * here their number is one more key.
 */
public final class AggregateReducer extends Reducer {
  private final GroupByDesc desc;

  AggregateReducer(Stage stage) throws Declined {
    super(stage);
    desc = ((GroupByOperator) stage.root()).getConf();

    Declined.when(desc.isGroupingSetsPresent(), "it expands grouping sets after its shuffle");
    Declined.when(isPartial() && Descs.keys(desc).isEmpty(), Reducers.NO_KEY);
    for (Shuffle input : stage.inputs()) {
      List<ExprNodeDesc> groups = input.resolve(Descs.keys(desc));
      Declined.when(
          !isPartial()
              && keys(input).stream().anyMatch(key -> Expressions.indexOf(groups, key) < 0),
          "the aggregate is partitioned on something other than its keys");
    }
    Declined.when(
        Expressions.types(Descs.keys(desc)).stream().anyMatch(Expressions::hasFloatingPoint),
        Reducers.FLOATING_KEY,
        "CAST the key to DECIMAL");
    for (AggregationDesc call : Descs.aggregators(desc)) {
      Declined.when(
          call.getDistinct()
              && Expressions.types(Descs.parameters(call)).stream()
                  .anyMatch(Expressions::hasFloatingPoint),
          Reducers.FLOATING_KEY,
          "CAST the key to DECIMAL");
    }
  }

  @Override
  public String label() {
    return "aggregate";
  }

  /** Whether it is the first of the two stages that hive.groupby.skewindata asks for. */
  public boolean isPartial() {
    return desc.getMode() == GroupByDesc.Mode.PARTIAL1
        || desc.getMode() == GroupByDesc.Mode.PARTIALS;
  }

  /** Hive sends a partial aggregate its rows at random, so any key will do. */
  @Override
  public List<ExprNodeDesc> keys(Shuffle input) {
    return isPartial() && !super.keys(input).stream().allMatch(Expressions::isRepeatable)
        ? Descs.keyCols(input.desc()).subList(0, Descs.keys(desc).size())
        : super.keys(input);
  }

  public GroupByDesc desc() {
    return desc;
  }

  @Override
  Set<Integer> keysEqualToOutput(ExprNodeDesc value) {
    return keysEqualToInput(Lineage.through(value, stage().root()), 0);
  }
}
