package io.hivebraid.runtime.broadcast;

import io.hivebraid.compat.BroadcastShim;
import io.hivebraid.runtime.codec.BatchKeys;
import io.hivebraid.runtime.codec.Codec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorColumnMapping;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Writes the output of a map join a column at a time. A pair is a row of a batch and a row of the
 * small table, or {@link KeyIndex#NONE} where an outer join found none.
 */
final class PairOutput {
  private final BroadcastTable table;
  private final List<ColumnCopy> large = new ArrayList<>();

  /** An outer join outputs the small table's keys apart, since they may be NULL. */
  private final List<ColumnCopy> keys = new ArrayList<>();

  private final List<ColumnCopy> values = new ArrayList<>();
  private final Codec[] codecs;
  private final int[] stored = new int[VectorizedRowBatch.DEFAULT_SIZE];

  /** For a join that outputs the given columns of its batches. */
  PairOutput(BroadcastTable table, VectorMapJoinInfo join, int[] columns, TypeInfo[] types)
      throws HiveException {
    this.table = table;
    VectorColumnMapping outerKeys = BroadcastShim.CURRENT.outerKeys(join);
    for (int i = 0; i < outerKeys.getCount(); i++) {
      keys.add(
          new ColumnCopy(
              outerKeys.getInputColumns()[i],
              outerKeys.getOutputColumns()[i],
              outerKeys.getTypeInfos()[i]));
    }
    VectorColumnMapping small = BroadcastShim.CURRENT.values(join);
    codecs = Codec.of(Arrays.asList(small.getTypeInfos()));
    for (int i = 0; i < small.getCount(); i++) {
      int column = small.getOutputColumns()[i];
      values.add(new ColumnCopy(column, column, small.getTypeInfos()[i]));
    }
    int[] filled = ArrayUtils.addAll(outerKeys.getOutputColumns(), small.getOutputColumns());
    for (int i = 0; i < columns.length; i++) {
      if (!ArrayUtils.contains(filled, columns[i])
          && ArrayUtils.indexOf(columns, columns[i]) == i) {
        large.add(new ColumnCopy(columns[i], columns[i], types[i]));
      }
    }
  }

  /** Adds one match to each of some ascending rows of a batch. */
  void inPlace(VectorizedRowBatch batch, int[] rows, int[] matches, int count) {
    writeSmall(batch, rows, matches, count, batch, rows);
  }

  /** Fills an empty batch with pairs, in which a row may repeat. */
  void into(
      VectorizedRowBatch target, VectorizedRowBatch batch, int[] rows, int[] matches, int count) {
    for (ColumnCopy column : large) {
      column.apply(batch, rows, target, BatchKeys.ALL_ROWS, count);
    }
    writeSmall(batch, rows, matches, count, target, BatchKeys.ALL_ROWS);
    target.size = count;
  }

  private void writeSmall(
      VectorizedRowBatch batch,
      int[] rows,
      int[] matches,
      int count,
      VectorizedRowBatch target,
      int[] places) {
    for (ColumnCopy key : keys) {
      target.cols[key.output].reset();
      key.apply(batch, rows, target, places, count);
      pad(target.cols[key.output], places, matches, count);
    }
    for (int i = 0; i < count; i++) {
      stored[i] = Math.max(0, matches[i]);
    }
    for (int i = 0; i < codecs.length; i++) {
      ColumnVector vector = target.cols[values.get(i).output];
      vector.reset();
      if (table.size() > 0) {
        codecs[i].toVector(table.values(i, stored, count), 0, count, vector);
        if (places[count - 1] >= count) {
          values.get(i).apply(target, BatchKeys.ALL_ROWS, target, places, count);
        }
      }
      pad(vector, places, matches, count);
    }
  }

  private static void pad(ColumnVector vector, int[] places, int[] matches, int count) {
    boolean hadNulls = !vector.noNulls;
    for (int i = 0; i < count; i++) {
      vector.isNull[places[i]] =
          matches[i] == KeyIndex.NONE || hadNulls && vector.isNull[places[i]];
      vector.noNulls &= matches[i] != KeyIndex.NONE;
    }
  }
}
