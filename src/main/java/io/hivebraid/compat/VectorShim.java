package io.hivebraid.compat;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Hive's vectorized expressions. */
public interface VectorShim {
  VectorShim CURRENT = Shims.choose(VectorShim.class);

  /** Readies an expression and its children, once a task has read them from the plan. */
  void initialize(VectorExpression expression, Configuration conf) throws HiveException;

  /** The column of one operand of decimal arithmetic, or of a conversion to a decimal. */
  int inputColumn(VectorExpression expression, int operand);
}
