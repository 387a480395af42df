package io.hivebraid.multiway.graph;

import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** A condition, other than equal keys, that Hive checks in or after one of its joins. */
public final class JoinCondition {
  private final ExprNodeDesc predicate;
  private final long scope;

  JoinCondition(ExprNodeDesc predicate, long scope) {
    this.predicate = predicate;
    this.scope = scope;
  }

  /** An expression on the relations' columns. */
  public ExprNodeDesc predicate() {
    return predicate;
  }

  /** The relations that Hive has joined when it checks the condition. */
  public long scope() {
    return scope;
  }

  /**
   * Whether the join of these relations checks it. It waits for its whole scope, and so never sees
   * a row that Hive would have kept from it and on which it might fail.
   */
  public boolean isCheckedIn(long relations) {
    return (scope & ~relations) == 0;
  }
}
