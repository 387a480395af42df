package io.hivebraid.compat.hive4;

import io.hivebraid.compat.BroadcastShim;
import io.hivebraid.runtime.broadcast.BroadcastLoader;
import io.hivebraid.runtime.broadcast.BroadcastTable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.HashTableLoader;
import org.apache.hadoop.hive.ql.exec.JoinUtil.JoinResult;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.persistence.MatchTracker;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinAntiJoinLongOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashMapResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinLongHashMap;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinNonMatchedIterator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.io.BytesWritable;

/** Hive 4's map joins, among them the anti join and the full outer join. */
public final class Hive4Broadcast implements BroadcastShim {
  @Override
  public VectorMapJoinLongHashMap newTable(VectorMapJoinDesc join, TableDesc keyTable) {
    return new LongTable(join, keyTable);
  }

  @Override
  public boolean isAntiJoin(Operator<?> operator) {
    return operator.getClass() == VectorMapJoinAntiJoinLongOperator.class;
  }

  @Override
  public VectorMapJoinCommonOperator replaceAntiJoin(VectorMapJoinCommonOperator stock)
      throws HiveException {
    return new AntiJoin(stock);
  }

  @Override
  public boolean isReplacement(Operator<?> operator) {
    return operator instanceof AntiJoin;
  }

  /** An anti join. */
  public static final class AntiJoin extends VectorMapJoinAntiJoinLongOperator {
    private static final long serialVersionUID = 1L;

    /** For Kryo. */
    AntiJoin() {}

    AntiJoin(VectorMapJoinCommonOperator stock) throws HiveException {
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

  private static final class LongTable extends BroadcastTable {
    LongTable(VectorMapJoinDesc join, TableDesc keyTable) {
      super(
          join,
          BinarySortableDeserializeRead.with(keyTypes(join), false, keyTable.getProperties()));
    }

    @Override
    public void putRow(long hash, BytesWritable key, BytesWritable value) throws IOException {
      add(key, value);
    }

    @Override
    public boolean containsLongKey(long key) {
      return has(key);
    }

    @Override
    public int spillPartitionId() {
      return -1;
    }

    /** Only a full outer join has a tracker. */
    @Override
    public JoinResult lookup(long key, VectorMapJoinHashMapResult result, MatchTracker tracker) {
      return lookup(key, result);
    }

    @Override
    public MatchTracker createMatchTracker() {
      throw notFullOuter();
    }

    @Override
    public VectorMapJoinNonMatchedIterator createNonMatchedIterator(MatchTracker tracker) {
      throw notFullOuter();
    }

    private static RuntimeException notFullOuter() {
      return new UnsupportedOperationException("A full outer join keeps Hive's table");
    }
  }
}
