package io.hivebraid.runtime.data;

import java.util.Arrays;

/** Row hashes that depend on content and seed alone, so every task and attempt agrees on them. */
public final class Hashes {
  private Hashes() {}

  /** The hash of each row's key. Different seeds give independent hashes. */
  public static long[] of(Chunk rows, int[] keys, int seed) {
    long[] hashes = new long[rows.size()];
    Arrays.fill(hashes, mix(seed + 1L));
    for (int key : keys) {
      rows.column(key).mixInto(hashes);
    }
    return hashes;
  }

  /** The bucket of each row's key, from 0 to {@code buckets - 1}. */
  public static int[] buckets(Chunk rows, int[] keys, int seed, int buckets) {
    long[] hashes = of(rows, keys, seed);
    int[] result = new int[hashes.length];
    for (int row = 0; row < result.length; row++) {
      result[row] = (int) (((hashes[row] >>> 32) * buckets) >>> 32);
    }
    return result;
  }

  /** The SplitMix64 finalizer: every input bit reaches every output bit. */
  public static long mix(long value) {
    long bits = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }
}
