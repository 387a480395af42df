package io.hivebraid.runtime.store;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Hashes;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Stores the rows of some inputs in pieces by a hash of their keys, so that equal keys of all
 * inputs meet in one piece. Cells, joins and aggregates all shrink their work this way.
 */
public final class Partitions {
  /** Work on one piece of each input. */
  public interface PieceWork {
    void run(List<RowStore> inputs) throws HiveException;
  }

  /** Who splits. Each has hashes of its own, since the rows of a piece agree on its hash. */
  public enum Purpose {
    CELL,
    JOIN,
    GROUPS,
    DISTINCT
  }

  public static final int FEWEST_PIECES = 8;
  private static final int MOST_PIECES = 64;

  private final RowStore[][] pieces;
  private final int seed;
  private int latestInput;

  /**
   * Empty pieces.
   *
   * @param depth how many times these rows have been split for this purpose already
   */
  public Partitions(Workspace workspace, int inputs, int count, Purpose purpose, int depth) {
    seed = (purpose.ordinal() + 1) << 16 | depth;
    pieces = new RowStore[count][inputs];
    for (RowStore[] piece : pieces) {
      Arrays.setAll(piece, input -> workspace.newStore());
    }
  }

  /** The pieces for rows of unknown number. Each buffers a chunk while it is written. */
  public static int mostPieces(Workspace workspace) {
    long buffers = workspace.stepBudget() / 4 / Chunk.BYTES;
    return (int) Math.max(FEWEST_PIECES, Math.min(MOST_PIECES, buffers));
  }

  public int count() {
    return pieces.length;
  }

  /** The piece of each row. */
  public int[] piecesOf(Chunk rows, int[] keys) {
    return Hashes.buckets(rows, keys, seed, pieces.length);
  }

  /** Stores each row in its piece, leaving out those with a negative one. */
  public void add(int input, Chunk rows, int[] pieceOf) throws HiveException {
    if (input != latestInput) {
      seal();
      latestInput = input;
    }
    Buckets buckets = new Buckets(pieceOf, pieces.length);
    for (int i = 0; i < pieces.length; i++) {
      if (buckets.size(i) > 0) {
        pieces[i][input].add(rows, buckets.rows(), buckets.start(i), buckets.size(i));
      }
    }
  }

  /** Works on each piece that has rows, and then drops it. */
  public void drain(PieceWork work) throws HiveException {
    seal();
    for (RowStore[] piece : pieces) {
      if (Arrays.stream(piece).anyMatch(store -> store.count() > 0)) {
        work.run(Arrays.asList(piece));
      }
      for (RowStore store : piece) {
        store.close();
      }
    }
  }

  private void seal() throws HiveException {
    for (RowStore[] piece : pieces) {
      piece[latestInput].seal();
    }
  }
}
