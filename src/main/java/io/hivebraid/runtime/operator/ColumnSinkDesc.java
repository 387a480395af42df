package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.expression.DecimalsInLongs;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The plan of an operator that takes rows from Hive's operators into columns. */
public abstract class ColumnSinkDesc extends AbstractOperatorDesc {
  private static final long serialVersionUID = 1L;

  private final ArrayList<TypeInfo> types;
  private int[] batchColumns;
  private int[] stepColumns;
  private final DecimalsInLongs[] sources;

  ColumnSinkDesc(List<TypeInfo> types) {
    this.types = new ArrayList<>(types);
    sources = new DecimalsInLongs[types.size()];
  }

  public List<TypeInfo> types() {
    return types;
  }

  /** Says that the operator above is vectorized, and where in a batch it puts each column. */
  public void takeBatches(int[] columns) {
    batchColumns = columns.clone();
  }

  /** Says that the operator above is a step, and which of its columns are taken, as chunks. */
  public void takeChunks(int[] columns) {
    stepColumns = columns.clone();
  }

  /** Says that a column is not in the batch, but with the expression that computed it. */
  public void takeFrom(int column, DecimalsInLongs source) {
    sources[column] = source;
  }

  /** Null unless it takes chunks. */
  int[] stepColumns() {
    return stepColumns;
  }

  /** Null for each column that is in the batch. */
  DecimalsInLongs[] sources() {
    return sources;
  }

  int[] batchColumns() {
    return batchColumns;
  }
}
