package io.hivebraid.runtime.data;

import java.util.Arrays;

/** Row numbers grouped by bucket, each bucket keeping its rows in order: a counting sort. */
public final class Buckets {
  private final int[] starts;
  private final int[] rows;

  /**
   * Groups rows 0, 1, 2 and so on by {@code bucketOf[row]}, leaving out those with a negative one.
   */
  public Buckets(int[] bucketOf, int buckets) {
    this(bucketOf, null, bucketOf.length, buckets);
  }

  /** Groups {@code rowOf[i]} by {@code bucketOf[i]}, so that a row may go to several buckets. */
  public Buckets(int[] bucketOf, int[] rowOf, int count, int buckets) {
    starts = new int[buckets + 1];
    for (int i = 0; i < count; i++) {
      if (bucketOf[i] >= 0) {
        starts[bucketOf[i] + 1]++;
      }
    }
    for (int bucket = 0; bucket < buckets; bucket++) {
      starts[bucket + 1] += starts[bucket];
    }
    rows = new int[starts[buckets]];
    int[] next = Arrays.copyOf(starts, buckets);
    for (int i = 0; i < count; i++) {
      if (bucketOf[i] >= 0) {
        rows[next[bucketOf[i]]++] = rowOf == null ? i : rowOf[i];
      }
    }
  }

  public int count() {
    return starts.length - 1;
  }

  /** All row numbers; a bucket's are those from its start on. */
  public int[] rows() {
    return rows;
  }

  public int start(int bucket) {
    return starts[bucket];
  }

  public int size(int bucket) {
    return starts[bucket + 1] - starts[bucket];
  }
}
