package io.hivebraid.compat;

import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinLongHashMap;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;

/** The parts of Hive's vectorized map joins that Braid's table has to fit. */
public interface BroadcastShim {
  BroadcastShim CURRENT = Shims.choose(BroadcastShim.class);

  /** Braid's empty table for a join, with the methods that this release asks of one. */
  VectorMapJoinLongHashMap newTable(VectorMapJoinDesc join, TableDesc keyTable);

  /** Whether this is Hive's anti join on one integer or date key. */
  boolean isAntiJoin(Operator<?> operator);

  /** An anti join that probes Braid's table. */
  VectorMapJoinCommonOperator replaceAntiJoin(VectorMapJoinCommonOperator stock)
      throws HiveException;

  /** Whether {@link #replaceAntiJoin} made the operator. */
  boolean isReplacement(Operator<?> operator);
}
