package io.hivebraid.compat.hive3;

import io.hivebraid.compat.BroadcastShim;
import io.hivebraid.runtime.broadcast.BroadcastTable;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinLongHashMap;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.io.BytesWritable;

/** Hive 3.1's map joins, of which none is an anti join. */
public final class Hive3Broadcast implements BroadcastShim {
  @Override
  public VectorMapJoinLongHashMap newTable(VectorMapJoinDesc join, TableDesc keyTable) {
    return new LongTable(join);
  }

  @Override
  public boolean isAntiJoin(Operator<?> operator) {
    return false;
  }

  @Override
  public VectorMapJoinCommonOperator replaceAntiJoin(VectorMapJoinCommonOperator stock) {
    throw new IllegalArgumentException("not an anti join: " + stock);
  }

  @Override
  public boolean isReplacement(Operator<?> operator) {
    return false;
  }

  private static final class LongTable extends BroadcastTable {
    /** The keys of a join are always ascending, with NULL first. */
    LongTable(VectorMapJoinDesc join) {
      super(join, new BinarySortableDeserializeRead(keyTypes(join), false));
    }

    @Override
    public void putRow(BytesWritable key, BytesWritable value) throws IOException {
      add(key, value);
    }
  }
}
