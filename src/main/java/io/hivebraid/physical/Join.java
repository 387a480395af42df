package io.hivebraid.physical;

import io.hivebraid.compat.Descs;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.JoinReducer;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;

/**
 * One of Hive's shuffle joins as a chain of two-way hash joins. A column's position is its place
 * among the columns of all ports.
 */
public final class Join implements Operation {
  /** The side whose rows an inner join outputs once each, if they have a match. */
  public enum SemiSide {
    NONE,
    LEFT,
    RIGHT
  }

  private final JoinReducer reducer;
  private final Modes modes;
  private final Operator<?> last;
  private final List<ExprNodeDesc> conditions;
  private final SemiSide semiSide;
  private final JoinColumns columns;

  public Join(JoinReducer reducer, Modes modes) throws Declined {
    this(
        reducer,
        modes,
        reducer.stage().root(),
        reducer.residual(),
        SemiSide.NONE,
        Collections.emptySet());
    Declined.when(
        modes.losesNullKeys(reducer.stage().root()),
        "Hive's vectorized anti join on a string drops rows whose key is NULL, and cells would not",
        "SET hive.auto.convert.anti.join=false;");
  }

  private Join(
      JoinReducer reducer,
      Modes modes,
      Operator<?> last,
      List<ExprNodeDesc> conditions,
      SemiSide semiSide,
      Set<Integer> withoutPartial)
      throws Declined {
    this.reducer = reducer;
    this.modes = modes;
    this.last = last;
    this.conditions = Collections.unmodifiableList(new ArrayList<>(conditions));
    this.semiSide = semiSide;
    new JoinChain(reducer).check();
    for (ExprNodeDesc condition : conditions) {
      Declined.when(
          Expressions.copy(condition) == null || !Expressions.isRepeatable(condition),
          "its residual condition is not deterministic");
    }
    columns = new JoinColumns(reducer, modes, last, conditions, withoutPartial);
  }

  private Join(Join join, List<ExprNodeDesc> conditions, SemiSide semiSide) {
    this.reducer = join.reducer;
    this.modes = join.modes;
    this.last = join.last;
    this.conditions = Collections.unmodifiableList(conditions);
    this.semiSide = semiSide;
    this.columns = join.columns;
  }

  /** The same, doing the work of the filter that follows it too. */
  public Join with(FilterOperator filter) throws Declined {
    List<ExprNodeDesc> all = new ArrayList<>(conditions);
    all.add(filter.getConf().getPredicate());
    return new Join(reducer, modes, filter, all, semiSide, columns.withoutPartial());
  }

  public Join with(SemiSide side) {
    return new Join(this, conditions, side);
  }

  @Override
  public Operation withConditions(UnaryOperator<ExprNodeDesc> equivalent) {
    return new Join(
        this, conditions.stream().map(equivalent).collect(Collectors.toList()), semiSide);
  }

  /** Duplicates make no difference to the right side of a semi or anti join. */
  @Override
  public Operation withoutPartialAggregate(int port) throws Declined {
    boolean onlyRemovesDuplicates =
        reducer.stage().inputs(port).stream()
            .map(input -> (GroupByDesc) input.source().getConf())
            .allMatch(partial -> Descs.aggregators(partial).isEmpty());
    Declined.when(
        !onlyRemovesDuplicates || !new JoinChain(reducer).isOnlyProbed(port),
        "the join needs the rows of its partial aggregate");
    Set<Integer> ports = new HashSet<>(columns.withoutPartial());
    ports.add(port);
    return new Join(reducer, modes, last, conditions, semiSide, ports);
  }

  public JoinReducer reducer() {
    return reducer;
  }

  /** What a pair must meet in the last link, besides having equal keys. */
  public List<ExprNodeDesc> conditions() {
    return conditions;
  }

  public SemiSide semiSide() {
    return semiSide;
  }

  public JoinColumns columns() {
    return columns;
  }

  @Override
  public List<Stage> stages() {
    return Collections.singletonList(reducer.stage());
  }

  @Override
  public List<StepInput> inputs() {
    return columns.inputs();
  }

  @Override
  public Schema output() {
    return columns.schema(columns.outputNames());
  }

  @Override
  public Operator<?> lastReplaced() {
    return last;
  }

  @Override
  public Ordering stockOrdering() throws Declined {
    throw new Declined("a later step relies on the join's sort order");
  }
}
