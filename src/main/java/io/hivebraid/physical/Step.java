package io.hivebraid.physical;

import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.step.LeadersDesc;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;

/** An operation on cells, with the partitioning that it requires and the order that it provides. */
public final class Step {
  private final Operation operation;
  private final Partitioning partitioning;
  private final Ordering ordering;
  private final FollowerEdits edits;
  private final LeadersDesc topRows;

  public Step(Operation operation, Partitioning partitioning) {
    this(operation, partitioning, Ordering.NONE, FollowerEdits.NONE, null);
  }

  private Step(
      Operation operation,
      Partitioning partitioning,
      Ordering ordering,
      FollowerEdits edits,
      LeadersDesc topRows) {
    this.operation = operation;
    this.partitioning = partitioning;
    this.ordering = ordering;
    this.edits = edits;
    this.topRows = topRows;
  }

  public Operation operation() {
    return operation;
  }

  public Partitioning partitioning() {
    return partitioning;
  }

  public Ordering ordering() {
    return ordering;
  }

  public FollowerEdits edits() {
    return edits;
  }

  public Step with(Operation other) {
    return new Step(other, partitioning, ordering, edits, topRows);
  }

  public Step with(Partitioning other) {
    return new Step(operation, other, ordering, edits, topRows);
  }

  public Step with(Ordering other) {
    return new Step(operation, partitioning, other, edits, topRows);
  }

  public Step with(FollowerEdits other) {
    return new Step(operation, partitioning, ordering, other, topRows);
  }

  public Step with(LeadersDesc other) {
    return new Step(operation, partitioning, ordering, edits, other);
  }

  /** Which rows of each cell it outputs; null if all. */
  public LeadersDesc topRows() {
    return topRows;
  }

  /** The stage whose remaining operators take the step's output. */
  public Stage stage() {
    return operation.stages().get(operation.stages().size() - 1);
  }

  public List<StepInput> inputs() {
    return operation.inputs();
  }

  /** Hive's operators that take the step's output, and those below them. */
  public List<Operator<?>> followers() {
    Operator<?> last = operation.lastReplaced();
    List<Operator<?>> followers = Operators.tree(last == null ? stage().root() : last);
    followers.remove(last);
    return followers;
  }
}
