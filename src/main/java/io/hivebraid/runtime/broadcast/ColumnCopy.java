package io.hivebraid.runtime.broadcast;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorColumnMapping;
import org.apache.hadoop.hive.ql.exec.vector.VectorColumnOutputMapping;
import org.apache.hadoop.hive.ql.exec.vector.VectorCopyRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Copies rows of one vector to another. Strings stay where they are, and are referred to. */
final class ColumnCopy {
  private final int input;
  final int output;
  private final VectorCopyRow anyType = new VectorCopyRow();

  ColumnCopy(int input, int output, TypeInfo type) throws HiveException {
    this.input = input;
    this.output = output;
    VectorColumnMapping mapping = new VectorColumnOutputMapping(type.getTypeName());
    mapping.add(input, output, type);
    mapping.finalize();
    anyType.init(mapping);
  }

  /**
   * Copies row {@code from[i]} to row {@code to[i]} of a vector that does not repeat. It goes
   * backwards, so it can move a vector's own rows apart.
   */
  void apply(
      VectorizedRowBatch source, int[] from, VectorizedRowBatch target, int[] to, int count) {
    ColumnVector in = source.cols[input];
    ColumnVector out = target.cols[output];
    int mask = in.isRepeating ? 0 : -1;
    if (in instanceof LongColumnVector && in.getClass() == out.getClass()) {
      long[] values = ((LongColumnVector) in).vector;
      long[] copies = ((LongColumnVector) out).vector;
      for (int i = count - 1; i >= 0; i--) {
        copies[to[i]] = values[from[i] & mask];
      }
    } else if (in instanceof BytesColumnVector) {
      BytesColumnVector texts = (BytesColumnVector) in;
      for (int i = count - 1; i >= 0; i--) {
        int row = from[i] & mask;
        ((BytesColumnVector) out)
            .setRef(to[i], texts.vector[row], texts.start[row], texts.length[row]);
      }
    } else {
      for (int i = count - 1; i >= 0; i--) {
        anyType.copyByReference(source, from[i], target, to[i]);
      }
      return;
    }
    out.noNulls &= in.noNulls;
    for (int i = count - 1; i >= 0; i--) {
      out.isNull[to[i]] = !in.noNulls && in.isNull[from[i] & mask];
    }
  }
}
