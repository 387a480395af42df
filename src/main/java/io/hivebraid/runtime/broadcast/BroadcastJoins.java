package io.hivebraid.runtime.broadcast;

import com.google.common.collect.ImmutableMap;
import io.hivebraid.compat.BroadcastShim;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.HashTableLoader;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinInnerBigOnlyLongOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinInnerLongOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinLeftSemiLongOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinOuterLongOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Hive's vectorized map joins on one integer or date key, each probing a {@link BroadcastTable}.
 * All else stays Hive's: the filters, the output and its order, and the cache that gives all tasks
 * of a container one table.
 */
public final class BroadcastJoins {
  private interface Maker {
    VectorMapJoinCommonOperator make(VectorMapJoinCommonOperator stock) throws HiveException;
  }

  private static final Map<Class<?>, Maker> MAKERS =
      ImmutableMap.of(
          VectorMapJoinInnerLongOperator.class, InnerJoin::new,
          VectorMapJoinInnerBigOnlyLongOperator.class, InnerKeyJoin::new,
          VectorMapJoinOuterLongOperator.class, OuterJoin::new,
          VectorMapJoinLeftSemiLongOperator.class, SemiJoin::new);

  private BroadcastJoins() {}

  /** Whether an operator is such a join, of a kind that holds its whole table in memory. */
  public static boolean covers(Operator<?> operator) {
    if (operator == null
        || !MAKERS.containsKey(operator.getClass())
            && !BroadcastShim.CURRENT.isAntiJoin(operator)) {
      return false;
    }
    VectorMapJoinCommonOperator join = (VectorMapJoinCommonOperator) operator;
    return !join.getConf().isHybridHashJoin() && !join.getConf().isDynamicPartitionHashJoin();
  }

  public static boolean isReplacement(Operator<?> operator) {
    return operator.getClass().getEnclosingClass() == BroadcastJoins.class
        || BroadcastShim.CURRENT.isReplacement(operator);
  }

  /** What takes the place of an operator that {@link #covers} accepts. It is linked to nothing. */
  public static Operator<?> replacement(Operator<?> stock) throws HiveException {
    return MAKERS
        .getOrDefault(stock.getClass(), BroadcastShim.CURRENT::replaceAntiJoin)
        .make((VectorMapJoinCommonOperator) stock);
  }

  /** An inner join that outputs values of the small table. */
  public static final class InnerJoin extends VectorMapJoinInnerLongOperator {
    private static final long serialVersionUID = 1L;

    /** For Kryo. */
    InnerJoin() {}

    InnerJoin(VectorMapJoinCommonOperator stock) throws HiveException {
      super(
          stock.getCompilationOpContext(),
          stock.getConf(),
          stock.getInputVectorizationContext(),
          stock.getVectorDesc());
    }

    @Override
    protected HashTableLoader getHashTableLoader(Configuration hconf) {
      return new BroadcastLoader();
    }
  }

  /** An inner join that outputs none. */
  public static final class InnerKeyJoin extends VectorMapJoinInnerBigOnlyLongOperator {
    private static final long serialVersionUID = 1L;

    /** For Kryo. */
    InnerKeyJoin() {}

    InnerKeyJoin(VectorMapJoinCommonOperator stock) throws HiveException {
      super(
          stock.getCompilationOpContext(),
          stock.getConf(),
          stock.getInputVectorizationContext(),
          stock.getVectorDesc());
    }

    @Override
    protected HashTableLoader getHashTableLoader(Configuration hconf) {
      return new BroadcastLoader();
    }
  }

  /** A left or right outer join. */
  public static final class OuterJoin extends VectorMapJoinOuterLongOperator {
    private static final long serialVersionUID = 1L;

    /** For Kryo. */
    OuterJoin() {}

    OuterJoin(VectorMapJoinCommonOperator stock) throws HiveException {
      super(
          stock.getCompilationOpContext(),
          stock.getConf(),
          stock.getInputVectorizationContext(),
          stock.getVectorDesc());
    }

    @Override
    protected HashTableLoader getHashTableLoader(Configuration hconf) {
      return new BroadcastLoader();
    }
  }

  /** A semi join. */
  public static final class SemiJoin extends VectorMapJoinLeftSemiLongOperator {
    private static final long serialVersionUID = 1L;

    /** For Kryo. */
    SemiJoin() {}

    SemiJoin(VectorMapJoinCommonOperator stock) throws HiveException {
      super(
          stock.getCompilationOpContext(),
          stock.getConf(),
          stock.getInputVectorizationContext(),
          stock.getVectorDesc());
    }

    @Override
    protected HashTableLoader getHashTableLoader(Configuration hconf) {
      return new BroadcastLoader();
    }
  }
}
