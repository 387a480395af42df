package io.hivebraid.cost.sample;

import io.hivebraid.runtime.data.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Some of an operator's rows, in runs of rows that are stored together. */
final class Sample {
  final List<Chunk> runs = new ArrayList<>();

  /** Whether it has all the rows. */
  boolean isWhole = true;

  /** Adds a run, unless it is empty. */
  void add(Chunk run) {
    if (run.size() > 0) {
      runs.add(run);
    }
  }

  void addAll(Sample other) {
    runs.addAll(other.runs);
    isWhole &= other.isWhole;
  }

  /** A change to each run. */
  interface Change {
    Chunk apply(Chunk run) throws HiveException;
  }

  Sample map(Change change) throws HiveException {
    Sample changed = new Sample();
    changed.isWhole = isWhole;
    for (Chunk run : runs) {
      changed.add(change.apply(run));
    }
    return changed;
  }

  /** The positions of a chunk's first columns. */
  static int[] first(int columns) {
    return IntStream.range(0, columns).toArray();
  }
}
