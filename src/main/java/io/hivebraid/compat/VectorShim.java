package io.hivebraid.compat;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Hive's vectorized expressions. */
public interface VectorShim {
  VectorShim CURRENT = Shims.choose(VectorShim.class);

  /** Readies an expression and its children, once a task has read them from the plan. */
  void initialize(VectorExpression expression, Configuration conf) throws HiveException;

  /** The column of one operand of decimal arithmetic, a conversion to a decimal or a date part. */
  int inputColumn(VectorExpression expression, int operand);

  /**
   * Whether this release's vectors may get a call or a constant wrong, or fail on it, where those
   * of Hive 4 agree with rows. Its arguments are asked about apart.
   *
   * @param isFilter whether it only selects rows, for which Hive has other code than for a value
   */
  boolean miscomputes(ExprNodeDesc node, boolean isFilter);

  /** The same for an aggregate. */
  boolean miscomputes(AggregationDesc call);

  /**
   * Whether a vectorized projection would take a call for its one argument, and compute neither.
   */
  boolean skipsInProjection(ExprNodeDesc value);

  /** Whether a vectorized partial aggregate may lose the rows of some of its grouping sets. */
  boolean losesGroupingSets();
}
