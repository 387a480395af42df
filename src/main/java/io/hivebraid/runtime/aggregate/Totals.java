package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import java.util.Arrays;

/** An accumulator that keeps a fixed number of longs for each group. */
abstract class Totals implements Accumulator {
  long[] totals = new long[0];
  private final int longsPerGroup;

  Totals(int longsPerGroup) {
    this.longsPerGroup = longsPerGroup;
  }

  @Override
  public final void add(Chunk rows, int[] groupOf, int groups) {
    if (groups * longsPerGroup > totals.length) {
      totals = Arrays.copyOf(totals, 2 * groups * longsPerGroup);
    }
    addRows(rows, groupOf);
  }

  abstract void addRows(Chunk rows, int[] groupOf);

  @Override
  public final long bytes() {
    return (long) totals.length * Long.BYTES;
  }
}
