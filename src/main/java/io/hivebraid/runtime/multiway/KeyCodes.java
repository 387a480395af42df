package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The keys of inputs held in memory, as small integers, and the rows that may still find a match.
 * From here on the join knows nothing of types or composite keys.
 */
final class KeyCodes {
  private final JoinKeys keys;

  /** By input, attribute and row. */
  private final int[][][] codes;

  private final int[] codeCounts;
  private final int[][] liveRows;

  KeyCodes(JoinKeys keys, Chunk[] inputs) {
    this.keys = keys;
    codes = new int[inputs.length][keys.attributes()][];
    codeCounts = new int[keys.attributes()];
    liveRows = new int[inputs.length][];
    for (int attribute = 0; attribute < codeCounts.length; attribute++) {
      encode(attribute, inputs);
    }
    for (int input = 0; input < inputs.length; input++) {
      boolean[] unmatchable = keys.unmatchable(input, inputs[input]);
      liveRows[input] = new int[unmatchable.length];
      int count = 0;
      for (int row = 0; row < unmatchable.length; row++) {
        liveRows[input][count] = row;
        count += unmatchable[row] ? 0 : 1;
      }
      shorten(input, count);
    }
    dropDanglingRows();
  }

  /** The code of each row's key; for live rows it is below {@link #codeCount}. */
  int[] codes(int input, int attribute) {
    return codes[input][attribute];
  }

  int codeCount(int attribute) {
    return codeCounts[attribute];
  }

  int[] liveRows(int input) {
    return liveRows[input];
  }

  boolean isEmpty() {
    return Arrays.stream(liveRows).anyMatch(rows -> rows.length == 0);
  }

  /** Only keys of the smallest input can be in all of them, so only those get a code. */
  private void encode(int attribute, Chunk[] inputs) {
    int[] holders = keys.inputsWith(attribute);
    int smallest =
        IntStream.of(holders).boxed().min(Comparator.comparingInt(i -> inputs[i].size())).get();
    int[] columns = keys.columns(smallest, attribute);
    KeyTable table = new KeyTable(columns.length);
    codes[smallest][attribute] = table.add(inputs[smallest], columns);
    for (int input : holders) {
      if (input != smallest) {
        codes[input][attribute] = table.find(inputs[input], keys.columns(input, attribute));
      }
    }
    codeCounts[attribute] = table.size();
  }

  /**
   * Semi-joins the inputs on each attribute until nothing changes. Where the attributes form a
   * tree, one round for each input leaves only rows that are in the result, so the search meets no
   * dead end. In a cycle, further rounds could go on dropping a row at a time.
   */
  private void dropDanglingRows() {
    boolean changed = true;
    for (int round = 0; changed && round < liveRows.length; round++) {
      changed = false;
      for (int attribute = 0; attribute < codeCounts.length; attribute++) {
        changed |= keepCommonKeys(attribute);
      }
    }
  }

  private boolean keepCommonKeys(int attribute) {
    int[] holders = keys.inputsWith(attribute);
    // Shifted by one, to give KeyTable.ABSENT a slot; the smallest input never counts in it.
    int[] seenIn = new int[codeCounts[attribute] + 1];
    for (int turn = 0; turn < holders.length; turn++) {
      int[] code = codes[holders[turn]][attribute];
      for (int row : liveRows[holders[turn]]) {
        if (seenIn[code[row] + 1] == turn) {
          seenIn[code[row] + 1]++;
        }
      }
    }
    boolean changed = false;
    for (int input : holders) {
      int[] code = codes[input][attribute];
      int[] rows = liveRows[input];
      int count = 0;
      for (int row : rows) {
        rows[count] = row;
        count += seenIn[code[row] + 1] == holders.length ? 1 : 0;
      }
      changed |= count < rows.length;
      shorten(input, count);
    }
    return changed;
  }

  private void shorten(int input, int count) {
    if (count < liveRows[input].length) {
      liveRows[input] = Arrays.copyOf(liveRows[input], count);
    }
  }
}
