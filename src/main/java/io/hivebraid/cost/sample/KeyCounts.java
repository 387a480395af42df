package io.hivebraid.cost.sample;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The keys that a sample shows to be frequent, with their shares of the rows. */
public final class KeyCounts {
  /** Where no sample could be taken. */
  public static final KeyCounts UNKNOWN = new KeyCounts();

  /** Where none was needed. */
  public static final KeyCounts EVEN = new KeyCounts();

  /** Fewer rows of a key may be chance. */
  private static final int SIGNIFICANT = 16;

  private KeyTable frequent;
  private double[] shares = new double[0];

  private KeyCounts() {}

  /** Counts whole rows. A key in only one run may just have its few rows stored together. */
  KeyCounts(Sample sample) {
    if (sample.runs.isEmpty()) {
      return;
    }
    int[] columns = Sample.first(sample.runs.get(0).width());
    int size = sample.runs.stream().mapToInt(Chunk::size).sum();
    KeyTable all = new KeyTable(columns.length);
    int[] counts = new int[size];
    int[] runs = new int[size];
    for (Chunk run : sample.runs) {
      BitSet present = new BitSet();
      for (int key : all.add(run, columns)) {
        counts[key]++;
        present.set(key);
      }
      present.stream().forEach(key -> runs[key]++);
    }
    int[] found =
        IntStream.range(0, all.size())
            .filter(
                key ->
                    sample.isWhole ? counts[key] > 1 : counts[key] >= SIGNIFICANT && runs[key] > 1)
            .toArray();
    if (found.length > 0) {
      frequent = new KeyTable(columns.length);
      frequent.add(all.keys().select(found, 0, found.length), columns);
      shares = Arrays.stream(found).mapToDouble(key -> (double) counts[key] / size).toArray();
    }
  }

  public double topShare() {
    return Arrays.stream(shares).max().orElse(0);
  }

  /** The keys with at least a share of the rows; null if there are none. */
  public Chunk keys(double least) {
    int[] found = IntStream.range(0, shares.length).filter(key -> shares[key] >= least).toArray();
    return found.length == 0 ? null : frequent.keys().select(found, 0, found.length);
  }

  /** The share of each of some keys, or 0 if it is not frequent. */
  public double[] shares(Chunk keys) {
    return frequent == null
        ? new double[keys.size()]
        : Arrays.stream(frequent.find(keys, Sample.first(keys.width())))
            .mapToDouble(key -> key == KeyTable.ABSENT ? 0 : shares[key])
            .toArray();
  }
}
