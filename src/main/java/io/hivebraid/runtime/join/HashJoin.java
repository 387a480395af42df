package io.hivebraid.runtime.join;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.Numbering;
import io.hivebraid.runtime.data.Renumbering;
import io.hivebraid.runtime.store.Timers;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** A hash table of the build side, which the rows of the probe side stream past. */
final class HashJoin {
  private final Chunk build;
  private final PairWriter writer;
  private final Condition.Test condition;
  private final boolean outputsPairs;
  private final boolean outputsProbeRows;
  private final Renumbering renumbering;
  private final Object series = new Object();
  private final int[] keyOfRow;
  private final Buckets rowsOfKey;

  /** Without a condition, a key's rows match all or none, and only the key is marked. */
  private final boolean[] keyMatched;

  private final boolean[] buildMatched;
  private final int[] probeRows = new int[Chunk.ROWS];
  private final int[] buildRows = new int[Chunk.ROWS];
  private final int[] passed = new int[Chunk.ROWS];
  private boolean[] probeMatched;
  private int pairs;
  private int mostPairs;

  /**
   * Indexes the rows.
   *
   * @param condition what a pair must meet besides equal keys; null if nothing
   * @param outputsProbeRows false if the table holds only a slice of the build side, and so cannot
   *     tell whether a probe row has a match
   */
  HashJoin(
      Chunk build,
      PairWriter writer,
      Condition.Test condition,
      boolean outputsPairs,
      boolean outputsProbeRows)
      throws HiveException {
    this.build = build;
    this.writer = writer;
    this.condition = condition;
    this.outputsPairs = outputsPairs;
    this.outputsProbeRows = outputsProbeRows && writer.probe.unpaired != JoinLink.Unpaired.NONE;
    long start = System.nanoTime();
    KeyTable keys = new KeyTable(writer.build.keys.length);
    keyOfRow = keys.add(build, writer.build.keys);
    writer.build.exclude(build, keyOfRow);
    renumbering = new Renumbering(keys::find);
    rowsOfKey = new Buckets(keyOfRow, keys.size());
    keyMatched = new boolean[keys.size()];
    buildMatched = new boolean[build.size()];
    writer.workspace.timers().add(Timers.Phase.BUILD, start);
  }

  void probe(Chunk probe) throws HiveException {
    long start = System.nanoTime();
    int[] numbers =
        renumbering.apply(probe, writer.probe.keys, Numbering.of(probe, writer.probe.keys));
    writer.workspace.timers().add(Timers.Phase.PROBE, start);
    writer.probe.exclude(probe, numbers);
    probeMatched = new boolean[numbers.length];
    mostPairs = Chunk.rowsOfWidth(probe.widestRow() + build.widestRow());
    for (int row = 0; condition == null && row < numbers.length; row++) {
      if (numbers[row] != KeyTable.ABSENT) {
        keyMatched[numbers[row]] = true;
        probeMatched[row] = rowsOfKey.size(numbers[row]) > 0;
      }
    }
    if (condition != null && !outputsPairs && outputsProbeRows) {
      search(probe, numbers);
    } else if (outputsPairs || condition != null) {
      pairUp(probe, numbers);
    }
    if (outputsProbeRows) {
      writer.writeUnpaired(writer.probe, probe, probeMatched);
    }
  }

  private void pairUp(Chunk probe, int[] numbers) throws HiveException {
    for (int row = 0; row < numbers.length; row++) {
      int key = numbers[row];
      if (key != KeyTable.ABSENT) {
        pair(probe, row, rowsOfKey.start(key), rowsOfKey.start(key + 1));
      }
    }
    flush(probe);
  }

  /** Finds one match for each probe row. Each round tries twice as many rows as the last. */
  private void search(Chunk probe, int[] numbers) throws HiveException {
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
        if (!probeMatched[row] && tried < size) {
          pair(probe, row, start + tried, start + Math.min(size, 2 * tried + 1));
          open[stillOpen++] = row;
        }
      }
      flush(probe);
      count = stillOpen;
    }
  }

  /** Pairs a probe row with a range of the build rows, as they are ordered by key. */
  private void pair(Chunk probe, int row, int from, int to) throws HiveException {
    int[] rows = rowsOfKey.rows();
    // Unless pairs are output, a build row that has matched needs no second match.
    boolean skipsMatched = !outputsPairs && !outputsProbeRows;
    for (int next = from; next < to; next++) {
      if (!skipsMatched || !buildMatched[rows[next]]) {
        probeRows[pairs] = row;
        buildRows[pairs] = rows[next];
        if (++pairs == mostPairs) {
          flush(probe);
        }
      }
    }
  }

  private void flush(Chunk probe) throws HiveException {
    int count = pairs;
    pairs = 0;
    if (count > 0 && condition != null) {
      Selection[] tested = writer.conditionColumns(build, buildRows, probe, probeRows);
      count = condition.apply(tested, count, passed);
      for (int i = 0; i < count; i++) {
        probeRows[i] = probeRows[passed[i]];
        buildRows[i] = buildRows[passed[i]];
        probeMatched[probeRows[i]] = true;
        buildMatched[buildRows[i]] = true;
      }
    }
    if (count > 0 && outputsPairs) {
      Numbering byBuildRow = new Numbering(series, Arrays.copyOf(buildRows, count), build.size());
      writer.writePairs(build, buildRows, probe, probeRows, count, byBuildRow);
    }
  }

  /** Ends the stream. */
  void finish() throws HiveException {
    if (writer.build.unpaired == JoinLink.Unpaired.NONE) {
      return;
    }
    for (int row = 0; condition == null && row < keyOfRow.length; row++) {
      buildMatched[row] = keyOfRow[row] != KeyTable.ABSENT && keyMatched[keyOfRow[row]];
    }
    writer.writeUnpaired(writer.build, build, buildMatched);
  }
}
