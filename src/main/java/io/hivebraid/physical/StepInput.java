package io.hivebraid.physical;

import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * Rows that go from an operator of Hive's plan into one port of a step.
 *
 * <pre>
 *   source - replaced - ... - ReduceSink  ==&gt;  the stage's root      as Hive planned it
 *   source - columns  ==&gt;  the step's port                           on cells
 * </pre>
 */
public final class StepInput {
  private final Shuffle shuffle;
  private final Operator<?> source;
  private final Operator<?> replaced;
  private final int port;
  private final List<ExprNodeDesc> columns;
  private final int[] keys;

  /**
   * An input.
   *
   * @param shuffle the shuffle that it stands for
   * @param source the operator whose output it takes: the shuffle's source, or one above that
   * @param replaced the child of the source that leads to the shuffle, and no longer gets rows
   * @param columns the port's columns, as expressions on the source's output
   * @param keys for each of the step's keys, its position among the columns
   */
  public StepInput(
      Shuffle shuffle,
      Operator<?> source,
      Operator<?> replaced,
      int port,
      List<ExprNodeDesc> columns,
      int[] keys) {
    this.shuffle = shuffle;
    this.source = source;
    this.replaced = replaced;
    this.port = port;
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
    this.keys = keys.clone();
  }

  public Shuffle shuffle() {
    return shuffle;
  }

  public Operator<?> source() {
    return source;
  }

  public Operator<?> replaced() {
    return replaced;
  }

  public int port() {
    return port;
  }

  public List<ExprNodeDesc> columns() {
    return columns;
  }

  /** Whether it comes from a partial aggregate whose own input could be taken instead. */
  public boolean canBypassPartial(Fusion fusion, Plan stock) {
    Operator<?> partial = source();
    return partial == shuffle().source()
        && !stock.passesFile(shuffle(), fusion.stages())
        && Operators.isPartialAggregate(partial)
        && Operators.onlyChild(partial) != null
        && Operators.parent(partial) != null
        && Operators.expressions(partial).stream().allMatch(Expressions::isRepeatable);
  }

  public int keyCount() {
    return keys.length;
  }

  /** The position among the columns of one of the step's keys. */
  public int key(int index) {
    return keys[index];
  }

  /** The columns at some positions. */
  public List<ExprNodeDesc> columns(int[] positions) {
    return Arrays.stream(positions).mapToObj(columns::get).collect(Collectors.toList());
  }

  /** The positions of the columns that a partitioning of the step hashes. */
  public int[] hashed(Partitioning partitioning) {
    return Arrays.stream(partitioning.keys()).map(this::key).toArray();
  }
}
