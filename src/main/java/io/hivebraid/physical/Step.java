package io.hivebraid.physical;

import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;

/** An operation on cells, with the partitioning that it requires and the order that it provides. */
public final class Step {
  private final Operation operation;
  private final Partitioning partitioning;
  private final Ordering ordering;
  private final FollowerEdits edits;

  public Step(Operation operation, Partitioning partitioning) {
    this(operation, partitioning, Ordering.NONE, FollowerEdits.NONE);
  }

  private Step(
      Operation operation, Partitioning partitioning, Ordering ordering, FollowerEdits edits) {
    this.operation = operation;
    this.partitioning = partitioning;
    this.ordering = ordering;
    this.edits = edits;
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
    return new Step(other, partitioning, ordering, edits);
  }

  public Step with(Partitioning other) {
    return new Step(operation, other, ordering, edits);
  }

  public Step with(Ordering other) {
    return new Step(operation, partitioning, other, edits);
  }

  public Step with(FollowerEdits other) {
    return new Step(operation, partitioning, ordering, other);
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
