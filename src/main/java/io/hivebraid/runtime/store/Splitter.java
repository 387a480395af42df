package io.hivebraid.runtime.store;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Hashes;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Cuts inputs that are too large for memory into pieces by a hash of their keys, so that equal keys
 * of all inputs meet in one piece. Cells, joins and aggregates all shrink their work this way.
 */
public final class Splitter {
  /** Work on one piece of each input. */
  public interface PieceWork {
    /**
     * Does the work, and may split the pieces again at the given depth.
     *
     * @param depth {@link #INDIVISIBLE} if splitting has stopped helping
     */
    void run(List<Rows> pieces, int depth) throws HiveException;
  }

  /** The depth of pieces that one key dominates, which must be streamed from disk instead. */
  public static final int INDIVISIBLE = -1;

  private static final int MOST_PIECES = 32;
  private static final int FEWEST_PIECES = 8;

  private Splitter() {}

  /**
   * Splits the inputs and works on each piece in turn.
   *
   * @param keys for each input, its key columns
   * @param seed tells callers apart: a cell's piece must not be split again by the hash that made
   *     it
   * @param depth how many times this caller has already split these rows
   */
  public static void split(
      Workspace workspace, List<Rows> inputs, int[][] keys, int seed, int depth, PieceWork work)
      throws HiveException {
    workspace.countSplit();
    long wanted = 2 * bytes(inputs) / Math.max(1, workspace.stepBudget());
    int count = (int) Math.max(FEWEST_PIECES, Math.min(MOST_PIECES, wanted));
    RowStore[][] pieces = new RowStore[count][inputs.size()];
    for (int input = 0; input < inputs.size(); input++) {
      for (RowStore[] piece : pieces) {
        piece[input] = workspace.newStore();
      }
      Rows.Cursor cursor = inputs.get(input).cursor();
      for (Chunk rows = cursor.next(); rows != null; rows = cursor.next()) {
        int[] pieceOf = Hashes.buckets(rows, keys[input], seed << 16 | depth, count);
        Buckets buckets = new Buckets(pieceOf, count);
        for (int i = 0; i < count; i++) {
          rows.emit(buckets.rows(), buckets.start(i), buckets.size(i), pieces[i][input]);
        }
      }
      for (RowStore[] piece : pieces) {
        piece[input].seal();
      }
    }
    for (RowStore[] piece : pieces) {
      List<Rows> parts = Arrays.asList(piece);
      long rows = count(parts);
      if (rows > 0) {
        work.run(parts, rows == count(inputs) ? INDIVISIBLE : depth + 1);
      }
      for (RowStore store : piece) {
        store.close();
      }
    }
  }

  public static long bytes(List<Rows> inputs) {
    return inputs.stream().mapToLong(Rows::bytes).sum();
  }

  private static long count(List<Rows> inputs) {
    return inputs.stream().mapToLong(Rows::count).sum();
  }
}
