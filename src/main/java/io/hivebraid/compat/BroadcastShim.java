package io.hivebraid.compat;

import org.apache.hadoop.hive.ql.exec.vector.VectorColumnMapping;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The parts of Hive's vectorized map joins that Braid's join has to fit. */
public interface BroadcastShim {
  BroadcastShim CURRENT = Shims.choose(BroadcastShim.class);

  /** A reader of the keys that are sent to a join. */
  BinarySortableDeserializeRead keyReader(TypeInfo[] types, TableDesc keyTable);

  /** The keys that an outer join copies, to output them as the small table's. */
  VectorColumnMapping outerKeys(VectorMapJoinInfo join);

  /** Where in a batch a join puts the small table's values, in the order in which they come. */
  VectorColumnMapping values(VectorMapJoinInfo join);
}
