package io.hivebraid.runtime.operator;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The plan of an operator that takes rows from Hive's operators into columns. */
public abstract class ColumnSinkDesc extends AbstractOperatorDesc {
  private static final long serialVersionUID = 1L;

  private final ArrayList<TypeInfo> types;
  private int[] batchColumns;

  ColumnSinkDesc(List<TypeInfo> types) {
    this.types = new ArrayList<>(types);
  }

  public List<TypeInfo> types() {
    return types;
  }

  /** Says that the operator above is vectorized, and where in a batch it puts each column. */
  public void takeBatches(int[] columns) {
    batchColumns = columns.clone();
  }

  int[] batchColumns() {
    return batchColumns;
  }
}
