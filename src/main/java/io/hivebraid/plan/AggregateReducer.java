package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.HashSet;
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

  /**
   * A partial aggregate needs together only the rows that agree on a group and a DISTINCT value.
   */
  @Override
  public List<ExprNodeDesc> keys(Shuffle input) {
    if (!isPartial()) {
      return super.keys(input);
    }
    List<ExprNodeDesc> sorted = Descs.keyCols(input.desc());
    boolean hasSeveral =
        input.hasDistinctKeys()
            && input.desc().getDistinctColumnIndices().stream().map(HashSet::new).distinct().count()
                > 1;
    return hasSeveral ? sorted.subList(0, Descs.keys(desc).size()) : sorted;
  }

  public GroupByDesc desc() {
    return desc;
  }

  @Override
  Set<Integer> keysEqualToOutput(ExprNodeDesc value) {
    return keysEqualToInput(Lineage.through(value, stage().root()), 0);
  }
}
