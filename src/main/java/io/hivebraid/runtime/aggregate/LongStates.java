package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import java.util.Arrays;

/** An accumulator that keeps a fixed number of longs for each group. */
abstract class LongStates implements Accumulator {
  long[] states = new long[0];
  private final int longsPerGroup;

  LongStates(int longsPerGroup) {
    this.longsPerGroup = longsPerGroup;
  }

  @Override
  public final void add(Chunk rows, int[] groupOf, int groups) {
    if (groups * longsPerGroup > states.length) {
      states = Arrays.copyOf(states, 2 * groups * longsPerGroup);
    }
    addRows(rows, groupOf);
  }

  abstract void addRows(Chunk rows, int[] groupOf);

  @Override
  public long bytes() {
    return (long) states.length * Long.BYTES;
  }
}
