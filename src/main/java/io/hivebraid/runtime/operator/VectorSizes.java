package io.hivebraid.runtime.operator;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;

/**
 * Measures the values in Hive's vectors. A small vector may hold a lot: its strings can all refer
 * to one entry of a dictionary, and its lists to one range of elements.
 */
final class VectorSizes {
  private VectorSizes() {}

  /** The bytes of some rows, or 0 if the type's values are all of one small size. */
  static long of(ColumnVector vector, int[] rows, int count) {
    boolean varies =
        vector instanceof BytesColumnVector
            || vector instanceof MultiValuedColumnVector
            || vector instanceof StructColumnVector
            || vector instanceof UnionColumnVector;
    long bytes = 0;
    for (int i = 0; varies && i < count; i++) {
      bytes += of(vector, rows[i]);
    }
    return bytes;
  }

  static long of(ColumnVector vector, int row) {
    int index = vector.isRepeating ? 0 : row;
    if (!vector.noNulls && vector.isNull[index]) {
      return 1;
    }
    return vector instanceof BytesColumnVector
        ? 1 + ((BytesColumnVector) vector).length[index]
        : ofOther(vector, index);
  }

  private static long ofOther(ColumnVector vector, int index) {
    long bytes = Long.BYTES;
    if (vector instanceof ListColumnVector) {
      ListColumnVector list = (ListColumnVector) vector;
      bytes += ofElements(list, index, list.child);
    } else if (vector instanceof MapColumnVector) {
      MapColumnVector map = (MapColumnVector) vector;
      bytes += ofElements(map, index, map.keys) + ofElements(map, index, map.values);
    } else if (vector instanceof StructColumnVector) {
      for (ColumnVector field : ((StructColumnVector) vector).fields) {
        bytes += of(field, index);
      }
    } else if (vector instanceof UnionColumnVector) {
      UnionColumnVector union = (UnionColumnVector) vector;
      bytes += of(union.fields[union.tags[index]], index);
    }
    return bytes;
  }

  private static long ofElements(MultiValuedColumnVector parent, int index, ColumnVector child) {
    long bytes = 0;
    for (int i = 0; i < parent.lengths[index]; i++) {
      bytes += of(child, (int) parent.offsets[index] + i);
    }
    return bytes;
  }
}
