package io.hivebraid.runtime.skew;

import io.hivebraid.runtime.data.Blocks;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The keys of a step that each have several cells. Part of the plan, so all tasks agree on them.
 *
 * <p>A key's rows are cut into slices at each port, and it has one cell for every combination of
 * slices. A row goes to all the cells of its slice, so any rows of different ports meet just once.
 */
public final class HotKeys implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] keys;
  private final int[][] slices;
  private final int[] firstCells;
  private final int cells;

  /**
   * Gives the keys consecutive cells, which reducers take in turn.
   *
   * @param keys a different one in each row; null if there are none
   * @param slices for each key and port; a key may not need more than all the cells
   */
  public HotKeys(Chunk keys, int[][] slices, int cells) {
    this.keys = new byte[keys == null ? 0 : Blocks.maxSize(keys)];
    if (keys != null) {
      Blocks.write(keys, this.keys, 0);
    }
    this.slices = slices.clone();
    this.cells = cells;
    firstCells = new int[slices.length];
    for (int key = 0, next = 0; key < slices.length; key++) {
      int needed = stride(key, slices[key].length);
      if (needed > cells) {
        throw new IllegalArgumentException("a key needs " + needed + " of " + cells + " cells");
      }
      firstCells[key] = next;
      next = (next + needed) % cells;
    }
  }

  public int count() {
    return slices.length;
  }

  /** Gives the number of each row's hot key, or {@link KeyTable#ABSENT}. */
  Function<Chunk, int[]> finder(int[] columns) {
    KeyTable table = new KeyTable(columns.length);
    if (count() > 0) {
      table.add(Blocks.read(keys, 0, keys.length), IntStream.range(0, columns.length).toArray());
    }
    return rows -> {
      if (count() > 0) {
        return table.find(rows, columns);
      }
      int[] none = new int[rows.size()];
      Arrays.fill(none, KeyTable.ABSENT);
      return none;
    };
  }

  /** The cells of each slice that a key has at a port. */
  int[][] cellsOfSlices(int key, int port) {
    int[][] all = new int[slices[key][port]][copies(key, port)];
    int[] filled = new int[all.length];
    for (int place = 0; place < all.length * all[0].length; place++) {
      int slice = slice(key, port, place);
      all[slice][filled[slice]++] = (firstCells[key] + place) % cells;
    }
    return all;
  }

  /** The most cells that a row of a port goes to. */
  public int mostCopies(int port) {
    return IntStream.range(0, count()).map(key -> copies(key, port)).max().orElse(1);
  }

  /** Tells which rows of a cell are further copies of rows that another cell has. */
  public interface CopyTest {
    void mark(Chunk rows, int cell, boolean[] isCopy);
  }

  /** A row's original is the one that meets the first slice of every other port. */
  public CopyTest copyTest(int port, int[] columns) {
    Function<Chunk, int[]> finder = finder(columns);
    return (rows, cell, isCopy) -> {
      int[] numbers = finder.apply(rows);
      for (int row = 0; row < numbers.length; row++) {
        int key = numbers[row];
        if (key != KeyTable.ABSENT) {
          int place = Math.floorMod(cell - firstCells[key], cells);
          isCopy[row] |= place != slice(key, port, place) * stride(key, port);
        }
      }
    };
  }

  private int copies(int key, int port) {
    return stride(key, slices[key].length) / slices[key][port];
  }

  private int slice(int key, int port, int place) {
    return place / stride(key, port) % slices[key][port];
  }

  private int stride(int key, int port) {
    int stride = 1;
    for (int earlier = 0; earlier < port; earlier++) {
      stride *= slices[key][earlier];
    }
    return stride;
  }
}
