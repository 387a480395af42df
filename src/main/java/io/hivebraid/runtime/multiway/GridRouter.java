package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Hashes;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.multiway.Grid.Zone;
import io.hivebraid.runtime.operator.Router;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Sends a row to every cell of a grid that agrees with its keys, and nowhere if one is NULL. */
public final class GridRouter implements Router {
  /** Dimensions hash with this seed plus their number; sub-grids use multiples of it. */
  static final int SEED = 1 << 20;

  private static final long serialVersionUID = 1L;

  private final Grid grid;
  private final int input;
  private final int[] spreadBy;

  /**
   * A router for one input of the join.
   *
   * @param spreadBy the columns that place a row along the input's own dimension; a retried task
   *     must compute the same values for them
   */
  public GridRouter(Grid grid, int input, int[] spreadBy) {
    this.grid = grid;
    this.input = input;
    this.spreadBy = spreadBy.clone();
  }

  @Override
  public Pipe open(int cells, Target out) {
    return Pipe.of(rows -> out.accept(rows, route(rows, cells)), () -> {});
  }

  /** The rows that go to each cell, of {@code cells} in all. */
  public Buckets route(Chunk rows, int cells) {
    if (cells < grid.cells()) {
      throw new IllegalArgumentException(
          "a grid of " + grid.cells() + " cells does not fit a shuffle of " + cells);
    }
    boolean[] unmatchable = grid.keys().unmatchable(input, rows);
    int[][] heavy = heavyKeyNumbers(rows);
    int[] cellOf = new int[Math.multiplyExact(rows.size(), replication())];
    int[] rowOf = new int[cellOf.length];
    int count = 0;
    int firstCell = 0;
    for (Zone zone : grid.zones()) {
      int[] corners = corners(rows, zone);
      int[] offsets = offsets(zone);
      for (int row = 0; row < corners.length; row++) {
        if (!unmatchable[row] && belongs(heavy, row, zone)) {
          for (int offset : offsets) {
            cellOf[count] = firstCell + corners[row] + offset;
            rowOf[count++] = row;
          }
        }
      }
      firstCell += zone.cells();
    }
    return new Buckets(cellOf, rowOf, count, cells);
  }

  @Override
  public int replication() {
    return grid.zones().stream().mapToInt(zone -> grid.replication(input, zone)).max().orElse(0);
  }

  @Override
  public int hotKeys() {
    return IntStream.range(0, grid.keys().attributes())
        .map(key -> grid.heavyKeys(key).length)
        .sum();
  }

  /** No one key is in every input, so the join cuts a large cell itself. */
  @Override
  public int[] splitKeys() {
    return null;
  }

  /** For each of the input's attributes that has heavy keys, which of them each row holds. */
  private int[][] heavyKeyNumbers(Chunk rows) {
    int[][] numbers = new int[grid.keys().attributes()][];
    for (int attribute : grid.keys().attributesOf(input)) {
      long[] heavyKeys = grid.heavyKeys(attribute);
      if (heavyKeys.length > 0) {
        long[] names = Grid.names(rows, grid.keys().columns(input, attribute));
        numbers[attribute] = new int[rows.size()];
        Arrays.setAll(numbers[attribute], row -> numberOf(names[row], heavyKeys));
      }
    }
    return numbers;
  }

  private static int numberOf(long key, long[] heavyKeys) {
    for (int number = 0; number < heavyKeys.length; number++) {
      if (heavyKeys[number] == key) {
        return number;
      }
    }
    return Grid.ORDINARY;
  }

  private static boolean belongs(int[][] heavy, int row, Zone zone) {
    for (int attribute = 0; attribute < heavy.length; attribute++) {
      if (heavy[attribute] != null && heavy[attribute][row] != zone.heavy(attribute)) {
        return false;
      }
    }
    return true;
  }

  /** Each row's first cell in a zone: its own place where it has one, and zero elsewhere. */
  private int[] corners(Chunk rows, Zone zone) {
    int[] corners = new int[rows.size()];
    int stride = 1;
    for (int dimension = 0; dimension < grid.dimensions(); dimension++) {
      int share = zone.share(dimension);
      if (share > 1 && grid.places(input, dimension)) {
        int[] columns =
            dimension < grid.keys().attributes() ? grid.keys().columns(input, dimension) : spreadBy;
        int[] places = Hashes.buckets(rows, columns, SEED + dimension, share);
        for (int row = 0; row < corners.length; row++) {
          corners[row] += places[row] * stride;
        }
      }
      stride *= share;
    }
    return corners;
  }

  /**
   * The distances from a row's first cell to all its cells: every place in the other dimensions.
   */
  private int[] offsets(Zone zone) {
    int[] offsets = new int[grid.copies(input, zone)];
    int known = 1;
    int stride = 1;
    for (int dimension = 0; dimension < grid.dimensions(); dimension++) {
      int share = zone.share(dimension);
      if (!grid.places(input, dimension)) {
        for (int i = known; i < known * share; i++) {
          offsets[i] = offsets[i - known] + stride;
        }
        known *= share;
      }
      stride *= share;
    }
    return offsets;
  }
}
