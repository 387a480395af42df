package io.hivebraid.compat.hive3;

import io.hivebraid.compat.BroadcastShim;
import org.apache.hadoop.hive.ql.exec.vector.VectorColumnMapping;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Hive 3.1's map joins. */
public final class Hive3Broadcast implements BroadcastShim {
  /** The keys of a join are always ascending, with NULL first. */
  @Override
  public BinarySortableDeserializeRead keyReader(TypeInfo[] types, TableDesc keyTable) {
    return new BinarySortableDeserializeRead(types, false);
  }

  @Override
  public VectorColumnMapping outerKeys(VectorMapJoinInfo join) {
    return join.getBigTableOuterKeyMapping();
  }

  @Override
  public VectorColumnMapping values(VectorMapJoinInfo join) {
    return join.getSmallTableMapping();
  }
}
