package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.codec.BatchKeys;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Merges what several readers made of one row or batch, so that a row travels once. A column is
 * filled by the first reader that has it and kept the row, and is NULL where there is none: no
 * expression is ever evaluated on a row that its own reader dropped.
 *
 * <p>Filters and projections leave a row at its index in the batch, which is how it is recognized.
 */
final class SharedRows {
  /** A reader's rows are copied to be merged. If they take more than this, they travel alone. */
  private static final long LARGEST_SHARED_BATCH = 4 << 20;

  private final RowBuffer buffer;

  /** For each row of the batch, the readers that kept it. */
  private final long[] masks = new long[Chunk.ROWS];

  /** For each column, the readers so far that have it. */
  private final long[] providers;

  /** For each column, its values so far and the batch rows that they belong to. */
  private final Column[] staged;

  private final int[][] stagedRows;
  private final int[] kept = new int[Chunk.ROWS];
  private final int[] slots = new int[Chunk.ROWS];
  private long rowMask;
  private boolean hasBatch;

  SharedRows(RowBuffer buffer, int width) {
    this.buffer = buffer;
    providers = new long[width];
    staged = new Column[width];
    stagedRows = new int[width][Chunk.ROWS];
  }

  void addRow(Object row, ColumnReader columnReader, long reader, int[] positions)
      throws HiveException {
    rowMask |= reader;
    for (int i = 0; i < positions.length; i++) {
      Column column = buffer.column(positions[i]);
      if (column.size() == buffer.size()) {
        columnReader.addValue(row, i, column);
      }
    }
  }

  void addBatch(VectorizedRowBatch batch, ColumnReader columnReader, long reader, int[] positions)
      throws HiveException {
    if (columnReader.bytes(batch) > LARGEST_SHARED_BATCH) {
      columnReader.inPieces(
          batch, (from, count) -> addAlone(batch, from, count, columnReader, reader, positions));
      return;
    }
    hasBatch = true;
    int[] rows = BatchKeys.rows(batch);
    for (int i = 0; i < batch.size; i++) {
      masks[rows[i]] |= reader;
    }
    for (int own = 0; own < positions.length; own++) {
      int column = positions[own];
      if (staged[column] == null) {
        staged[column] = buffer.column(column).blank(batch.size);
      }
      int[] filled = stagedRows[column];
      int first = staged[column].size();
      int end = first;
      long earlier = providers[column];
      if (earlier == 0) {
        System.arraycopy(rows, 0, filled, 0, batch.size);
        end = batch.size;
      }
      for (int i = 0; earlier != 0 && first < Chunk.ROWS && i < batch.size; i++) {
        if ((masks[rows[i]] & earlier) == 0) {
          filled[end++] = rows[i];
        }
      }
      columnReader.addValues(batch, own, filled, first, end - first, staged[column]);
      providers[column] |= reader;
    }
  }

  private void addAlone(
      VectorizedRowBatch batch,
      int from,
      int count,
      ColumnReader columnReader,
      long reader,
      int[] positions)
      throws HiveException {
    int end = buffer.size() + count;
    for (int own = 0; own < positions.length; own++) {
      Column column = buffer.column(positions[own]);
      if (column.size() < end) {
        columnReader.addValues(batch, own, BatchKeys.rows(batch), from, count, column);
      }
    }
    for (int i = 0; i < staged.length; i++) {
      while (buffer.column(i).size() < end) {
        buffer.column(i).addNull();
      }
    }
    for (int i = 0; i < count; i++) {
      ((LongColumn) buffer.column(staged.length)).add(reader);
    }
    buffer.grew(count);
  }

  /** Ends the row or batch. */
  void commit() throws HiveException {
    if (hasBatch) {
      commitBatch();
    } else if (rowMask != 0) {
      for (int i = 0; i < staged.length; i++) {
        if (buffer.column(i).size() == buffer.size()) {
          buffer.column(i).addNull();
        }
      }
      ((LongColumn) buffer.column(staged.length)).add(rowMask);
      rowMask = 0;
      buffer.grew(1);
    }
  }

  private void commitBatch() throws HiveException {
    int count = 0;
    for (int row = 0; row < masks.length; row++) {
      kept[count] = row;
      count += masks[row] == 0 ? 0 : 1;
    }
    for (int column = 0; column < staged.length; column++) {
      commitColumn(column, count);
      staged[column] = null;
      providers[column] = 0;
    }
    ((LongColumn) buffer.column(staged.length))
        .add(new LongColumn(masks, masks.length), kept, 0, count);
    Arrays.fill(masks, 0);
    hasBatch = false;
    buffer.grew(count);
  }

  private void commitColumn(int column, int count) {
    Column values = staged[column] == null ? buffer.column(column).blank(1) : staged[column];
    int[] filled = stagedRows[column];
    int size = values.size();
    int inOrder = 0;
    while (inOrder < size && filled[inOrder] == kept[inOrder]) {
      inOrder++;
    }
    if (inOrder == count) {
      buffer.column(column).addAll(values);
      return;
    }
    values.addNull();
    Arrays.fill(slots, size);
    for (int slot = 0; slot < size; slot++) {
      slots[filled[slot]] = slot;
    }
    for (int i = 0; i < count; i++) {
      filled[i] = slots[kept[i]];
    }
    buffer.column(column).add(values, filled, 0, count);
  }
}
