package io.hivebraid.runtime.join;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Joins indexed rows that are in memory with rows that stream past them. */
final class HashJoin {
  private final Chunk indexed;
  private final PairWriter writer;
  private final Condition.Test condition;
  private final boolean outputsPairs;
  private final boolean streamedLeftovers;
  private final KeyTable keys;
  private final int[] keyOfRow;
  private final Buckets rowsOfKey;

  /** Without a condition, a key's rows match all or none, and only the key is marked. */
  private final boolean[] keyMatched;

  private final boolean[] indexedMatched;
  private final int[] streamedRows = new int[Chunk.ROWS];
  private final int[] indexedRows = new int[Chunk.ROWS];
  private final int[] passed = new int[Chunk.ROWS];
  private boolean[] streamedMatched;
  private int pairs;
  private int mostPairs;

  /**
   * Indexes the rows.
   *
   * @param condition what a pair must meet besides equal keys; null if nothing
   * @param streamedLeftovers false if the index is a slice, so that it proves nothing about a
   *     streamed row
   */
  HashJoin(
      Chunk indexed,
      PairWriter writer,
      Condition.Test condition,
      boolean outputsPairs,
      boolean streamedLeftovers)
      throws HiveException {
    this.indexed = indexed;
    this.writer = writer;
    this.condition = condition;
    this.outputsPairs = outputsPairs;
    this.streamedLeftovers =
        streamedLeftovers && writer.streamed.leftover != JoinLink.Leftover.NONE;
    keys = new KeyTable(writer.indexed.keys.length);
    keyOfRow = keys.add(indexed, writer.indexed.keys);
    writer.indexed.exclude(indexed, keyOfRow);
    rowsOfKey = new Buckets(keyOfRow, keys.size());
    keyMatched = new boolean[keys.size()];
    indexedMatched = new boolean[indexed.size()];
  }

  void probe(Chunk streamed) throws HiveException {
    int[] numbers = keys.find(streamed, writer.streamed.keys);
    writer.streamed.exclude(streamed, numbers);
    streamedMatched = new boolean[numbers.length];
    mostPairs = Chunk.rowsOfWidth(streamed.widestRow() + indexed.widestRow());
    for (int row = 0; condition == null && row < numbers.length; row++) {
      if (numbers[row] != KeyTable.ABSENT) {
        keyMatched[numbers[row]] = true;
        streamedMatched[row] = rowsOfKey.size(numbers[row]) > 0;
      }
    }
    if (condition != null && !outputsPairs && streamedLeftovers) {
      search(streamed, numbers);
    } else if (outputsPairs || condition != null) {
      pairUp(streamed, numbers);
    }
    if (streamedLeftovers) {
      writer.writeLeftovers(writer.streamed, streamed, streamedMatched);
    }
  }

  private void pairUp(Chunk streamed, int[] numbers) throws HiveException {
    for (int row = 0; row < numbers.length; row++) {
      int key = numbers[row];
      if (key != KeyTable.ABSENT) {
        pair(streamed, row, rowsOfKey.start(key), rowsOfKey.start(key + 1));
      }
    }
    flush(streamed);
  }

  /** Finds one match for each streamed row. Each round tries twice as many rows as the last. */
  private void search(Chunk streamed, int[] numbers) throws HiveException {
    int[] open = new int[numbers.length];
    int count = 0;
    for (int row = 0; row < numbers.length; row++) {
      open[count] = row;
      count += numbers[row] == KeyTable.ABSENT ? 0 : 1;
    }
    for (int tried = 0; count > 0; tried = 2 * tried + 1) {
      int stillOpen = 0;
      for (int i = 0; i < count; i++) {
        int row = open[i];
        int start = rowsOfKey.start(numbers[row]);
        int size = rowsOfKey.size(numbers[row]);
        if (!streamedMatched[row] && tried < size) {
          pair(streamed, row, start + tried, start + Math.min(size, 2 * tried + 1));
          open[stillOpen++] = row;
        }
      }
      flush(streamed);
      count = stillOpen;
    }
  }

  /** Pairs a streamed row with a range of the indexed rows, as they are ordered by key. */
  private void pair(Chunk streamed, int row, int from, int to) throws HiveException {
    int[] rows = rowsOfKey.rows();
    // Unless pairs are output, an indexed row that is asked about needs no second match.
    boolean skipsMatched = !outputsPairs && !streamedLeftovers;
    for (int next = from; next < to; next++) {
      if (!skipsMatched || !indexedMatched[rows[next]]) {
        streamedRows[pairs] = row;
        indexedRows[pairs] = rows[next];
        if (++pairs == mostPairs) {
          flush(streamed);
        }
      }
    }
  }

  private void flush(Chunk streamed) throws HiveException {
    int count = pairs;
    pairs = 0;
    if (count > 0 && condition != null) {
      Chunk tested = writer.conditionColumns(indexed, indexedRows, streamed, streamedRows, count);
      count = condition.apply(tested, passed);
      for (int i = 0; i < count; i++) {
        streamedRows[i] = streamedRows[passed[i]];
        indexedRows[i] = indexedRows[passed[i]];
        streamedMatched[streamedRows[i]] = true;
        indexedMatched[indexedRows[i]] = true;
      }
    }
    if (count > 0 && outputsPairs) {
      writer.writePairs(indexed, indexedRows, streamed, streamedRows, count);
    }
  }

  /** Ends the stream. */
  void finish() throws HiveException {
    if (writer.indexed.leftover == JoinLink.Leftover.NONE) {
      return;
    }
    for (int row = 0; condition == null && row < keyOfRow.length; row++) {
      indexedMatched[row] = keyOfRow[row] != KeyTable.ABSENT && keyMatched[keyOfRow[row]];
    }
    writer.writeLeftovers(writer.indexed, indexed, indexedMatched);
  }
}
