package io.hivebraid.compat;

import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The parts of Hive's vectorized map joins that Braid's join has to fit. */
public interface BroadcastShim {
  BroadcastShim CURRENT = Shims.choose(BroadcastShim.class);

  /** A reader of the keys that are sent to a join. */
  BinarySortableDeserializeRead keyReader(TypeInfo[] types, TableDesc keyTable);

  /** The columns of a batch that a join fills for a match, and leaves NULL without one. */
  int[] smallTableColumns(VectorMapJoinInfo join);
}
