package io.hivebraid.physical;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.skew.HotKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The hot keys of a step, whose rows are cut into slices for several cells. Cutting one port's rows
 * means copying those of the others, so not every port may be cut.
 */
public final class Spread {
  /** A key with more than this part of a reducer's fair share is reason to spread. */
  public static final double HOT = 0.25;

  /** Keys are then cut down to this part, since several may land on one reducer. */
  public static final double SLICE = 0.1;

  private final Chunk keys;
  private final double[][] rows;
  private final double totalRows;
  private final boolean[] mayCut;
  private final int[] required;
  private final Map<StepInput, int[]> spreadBy;

  /**
   * A spread.
   *
   * @param keys null if only NULL is spread
   * @param rows for each key, its estimated rows at each port
   * @param totalRows those of all keys, hot or not
   * @param required the numbers of the step's keys in which NULL matches nothing
   * @param spreadBy for each input that a retried task may not repeat, the columns that it does
   */
  public Spread(
      Chunk keys,
      double[][] rows,
      double totalRows,
      boolean[] mayCut,
      int[] required,
      Map<StepInput, int[]> spreadBy) {
    this.keys = keys;
    this.rows = rows.clone();
    this.totalRows = totalRows;
    this.mayCut = mayCut.clone();
    this.required = required.clone();
    this.spreadBy = new HashMap<>(spreadBy);
  }

  public int count() {
    return rows.length;
  }

  /** Whether a port's rows of a hot key may go to different cells. */
  public boolean cuts(int port) {
    return mayCut[port] && count() > 0;
  }

  /** The numbers of the step's keys in which a NULL sends a row to any cell. */
  public int[] required() {
    return required.clone();
  }

  /** The columns that choose a row's slice; null if all do, and equal rows are dealt out. */
  public int[] spreadBy(StepInput input) {
    return spreadBy.get(input);
  }

  /** Gives each key enough cells for its rows, and for the pairs that they make. */
  public HotKeys layOut(Parallelism size) {
    double allPairs = totalRows + Arrays.stream(rows).mapToDouble(Spread::pairs).sum();
    int[][] slices = new int[count()][];
    for (int key = 0; key < slices.length; key++) {
      double share =
          Math.max(Arrays.stream(rows[key]).sum() / totalRows, pairs(rows[key]) / allPairs);
      int most = Math.min(size.most, size.cells);
      slices[key] = slices(rows[key], (int) Math.min(most, Math.ceil(share * size.most / SLICE)));
    }
    return new HotKeys(keys, slices, size.cells);
  }

  /** The combinations of one row from each port. */
  public static double pairs(double[] rows) {
    return Arrays.stream(rows).reduce(1, (product, count) -> product * Math.max(1, count));
  }

  /** Shares the cells between the two largest ports, so that each cell gets the least. */
  private int[] slices(double[] own, int cells) {
    List<Integer> ports = new ArrayList<>();
    IntStream.range(0, own.length).filter(port -> mayCut[port]).forEach(ports::add);
    ports.sort(Comparator.comparingDouble(port -> -own[port]));
    int[] best = null;
    double least = Double.POSITIVE_INFINITY;
    for (int second = 1; second <= (ports.size() > 1 ? cells : 1); second++) {
      int[] slices = IntStream.generate(() -> 1).limit(own.length).toArray();
      slices[ports.get(0)] = cells / second;
      slices[ports.get(Math.min(1, ports.size() - 1))] *= second;
      double pairs = pairs(own);
      double load = 0;
      for (int port = 0; port < own.length; port++) {
        slices[port] = (int) Math.max(1, Math.min(slices[port], own[port]));
        load += own[port] / slices[port];
        pairs /= slices[port];
      }
      load += pairs;
      best = best == null || load < least ? slices : best;
      least = Math.min(least, load);
    }
    return best;
  }
}
