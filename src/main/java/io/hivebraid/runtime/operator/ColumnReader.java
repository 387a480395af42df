package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.codec.BatchKeys;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.expression.DecimalsInLongs;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Reads what a projection outputs, rows or batches, into columns. */
final class ColumnReader {
  private final Codec[] codecs;
  private final int[] batchColumns;
  private final DecimalsInLongs[] sources;
  private final StructObjectInspector inspector;

  ColumnReader(ColumnSinkDesc desc, ObjectInspector inspector) throws HiveException {
    this.codecs = Codec.of(desc.types());
    this.batchColumns = desc.batchColumns();
    this.sources = desc.sources();
    this.inspector = batchColumns == null ? (StructObjectInspector) inspector : null;
  }

  boolean takesBatches() {
    return batchColumns != null;
  }

  void addValue(Object row, int column, Column out) throws HiveException {
    StructField field = inspector.getAllStructFieldRefs().get(column);
    codecs[column].addObject(
        inspector.getStructFieldData(row, field), field.getFieldObjectInspector(), out);
  }

  void addValues(VectorizedRowBatch batch, int column, int[] rows, int from, int count, Column out)
      throws HiveException {
    ColumnVector vector =
        sources[column] == null ? batch.cols[batchColumns[column]] : sources[column].latest();
    codecs[column].addVector(vector, rows, from, count, out);
  }

  /** Adds a row or a batch to a buffer; wide rows a few at a time, so that it can empty itself. */
  void addAll(Object rowOrBatch, RowBuffer buffer) throws HiveException {
    if (!takesBatches()) {
      for (int i = 0; i < codecs.length; i++) {
        addValue(rowOrBatch, i, buffer.column(i));
      }
      buffer.grew(1);
      return;
    }
    VectorizedRowBatch batch = (VectorizedRowBatch) rowOrBatch;
    inPieces(
        batch,
        (from, count) -> {
          for (int i = 0; i < codecs.length; i++) {
            addValues(batch, i, BatchKeys.rows(batch), from, count, buffer.column(i));
          }
          buffer.grew(count);
        });
  }

  /** Work on consecutive rows of a batch. */
  interface RangeWork {
    void run(int from, int count) throws HiveException;
  }

  /** Works through a batch in ranges that make chunks of bounded size. */
  void inPieces(VectorizedRowBatch batch, RangeWork work) throws HiveException {
    int[] rows = BatchKeys.rows(batch);
    long bytes = bytes(batch);
    for (int from = 0, count; from < batch.size; from += count) {
      count = bytes <= Chunk.BYTES ? batch.size : 0;
      for (long taken = 0; from + count < batch.size && taken < Chunk.BYTES; count++) {
        for (int column : batchColumns) {
          taken += VectorSizes.of(batch.cols[column], rows[from + count]);
        }
      }
      work.run(from, count);
    }
  }

  /** About the memory that a copy of a batch's strings and nested values would take. */
  long bytes(VectorizedRowBatch batch) {
    long bytes = 0;
    for (int column : batchColumns) {
      bytes += VectorSizes.of(batch.cols[column], BatchKeys.rows(batch), batch.size);
    }
    return bytes;
  }
}
