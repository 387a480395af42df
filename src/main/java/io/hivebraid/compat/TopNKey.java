package io.hivebraid.compat;

import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;

/** Hive 4's filter for the rows that can still be among the first few. Hive 3.1 has none. */
public final class TopNKey {
  private static final Class<?> TYPE = Member.type("ql.plan.TopNKeyDesc");
  private static final Member KEYS = Member.required(TYPE, "getKeyColumns", 0);
  private static final Member ORDER = Member.required(TYPE, "getColumnSortOrder", 0);
  private static final Member ROWS = Member.required(TYPE, "getTopN", 0);
  private static final Member PARTITION_KEYS = Member.optional(TYPE, "getPartitionKeyColumns", 0);
  private static final Member PARTITIONS = Member.optional(TYPE, "getMaxNumberOfPartitions", 0);

  private final OperatorDesc desc;

  /** The filter that an operator is, of which {@link #is} holds. */
  public TopNKey(Operator<?> operator) {
    desc = operator.getConf();
  }

  public static boolean is(Operator<?> operator) {
    return TYPE != null && operator != null && TYPE.isInstance(operator.getConf());
  }

  public List<ExprNodeDesc> keys() {
    return KEYS.call(desc);
  }

  /** A plus or a minus for each key. */
  public String order() {
    return ORDER.call(desc);
  }

  public int rows() {
    return ROWS.<Integer>call(desc);
  }

  public List<ExprNodeDesc> partitionKeys() {
    List<ExprNodeDesc> keys = PARTITION_KEYS.get(desc, null);
    return keys == null ? Collections.emptyList() : keys;
  }

  /** The rows of further partitions all pass. */
  public int mostPartitions() {
    return PARTITIONS.get(desc, 1);
  }
}
