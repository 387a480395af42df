package io.hivebraid.compat.hive4;

import io.hivebraid.compat.BroadcastShim;
import org.apache.hadoop.hive.ql.exec.vector.VectorColumnMapping;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Hive 4's map joins. */
public final class Hive4Broadcast implements BroadcastShim {
  @Override
  public BinarySortableDeserializeRead keyReader(TypeInfo[] types, TableDesc keyTable) {
    return BinarySortableDeserializeRead.with(types, false, keyTable.getProperties());
  }

  @Override
  public VectorColumnMapping outerKeys(VectorMapJoinInfo join) {
    return join.getOuterSmallTableKeyMapping();
  }

  @Override
  public VectorColumnMapping values(VectorMapJoinInfo join) {
    return join.getSmallTableValueMapping();
  }
}
