package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** A shuffle that only sorts, for windows, aggregates or a sink of dynamic partitions. */
public final class SortReducer extends Reducer {
  SortReducer(Stage stage) throws Declined {
    super(stage);
    Declined.when(
        !onlyRelays()
            && Operators.tree(stage.root(), operator -> !Operators.needsSortedRows(operator))
                .stream()
                .anyMatch(operator -> Operators.children(operator).isEmpty()),
        "it sorts or distributes rows for a sink or a later step");
    for (Shuffle input : stage.inputs()) {
      Declined.when(input.hasDistinctKeys(), "several DISTINCT aggregates share its sort");
    }
  }

  /**
   * Whether the stage only sends its rows on, under the same keys. Tez allows one edge between two
   * vertices, so Hive puts such a stage on the second.
   */
  public boolean onlyRelays() {
    List<Operator<?>> operators = stage().operators();
    if (operators.size() != 2
        || !(operators.get(0) instanceof SelectOperator)
        || stage().inputs().size() != 1
        || stage().outputs().size() != 1) {
      return false;
    }
    ReduceSinkDesc in = stage().inputs().get(0).desc();
    Shuffle output = stage().outputs().get(0);
    List<ExprNodeDesc> keys = Descs.keyCols(in);
    boolean isSame =
        !output.isLocal()
            && Descs.keyCols(output.desc()).size() == keys.size()
            && in.getOrder().equals(output.desc().getOrder());
    for (int key = 0; isSame && key < keys.size(); key++) {
      ExprNodeDesc received =
          Lineage.through(Descs.keyCols(output.desc()).get(key), stage().root());
      isSame =
          received instanceof ExprNodeColumnDesc
              && ((ExprNodeColumnDesc) received)
                  .getColumn()
                  .equals("KEY." + Descs.keyNames(in).get(key));
    }
    return isSame && !keys.isEmpty();
  }

  @Override
  public String label() {
    if (onlyRelays()) {
      return "relay";
    }
    if (stage().operators().stream().anyMatch(PTFOperator.class::isInstance)) {
      return "window";
    }
    return stage().operators().stream().anyMatch(Operators::writesSortedPartitions)
        ? "partitions"
        : "aggregate";
  }

  @Override
  Set<Integer> keysEqualToOutput(ExprNodeDesc value) {
    return keysEqualToInput(Lineage.through(value, stage().root()), 0);
  }
}
