package io.hivebraid.physical;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.step.RankLimit;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * What a step computes from the rows of a cell: a join, an aggregate, a window, a sort or a
 * multiway join.
 */
public interface Operation {
  /** The stages of Hive's plan that it stands for. Its output goes where the last one's did. */
  List<Stage> stages();

  /** Port by port; a port has several where a UNION ALL feeds it. */
  List<StepInput> inputs();

  Schema output();

  /** The last of Hive's operators whose work it does; null if the stage's root still runs. */
  Operator<?> lastReplaced();

  /**
   * The order in which Hive's own stage has these rows.
   *
   * @throws Declined if sorting the output cannot give it
   */
  Ordering stockOrdering() throws Declined;

  /**
   * The same, taking a port's rows from above the partial aggregate that they end in.
   *
   * @throws Declined if the result might differ
   */
  default Operation withoutPartialAggregate(int port) throws Declined {
    throw new Declined("only an aggregate or a semi join can do without a partial aggregate");
  }

  /** Which of the rows that it sorts are wanted; null if all. */
  default RankLimit rankLimit() {
    return null;
  }

  /** The same, with each condition that it tests replaced by an equivalent one. */
  default Operation withConditions(UnaryOperator<ExprNodeDesc> equivalent) {
    return this;
  }
}
