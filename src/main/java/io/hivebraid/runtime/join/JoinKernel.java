package io.hivebraid.runtime.join;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.Partitions;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Runs a two-way join within the memory budget. It builds a table of the smaller side. If that is
 * too large it splits both sides by key, and what hot keys keep large it joins a slice at a time.
 */
final class JoinKernel {
  /** A key's slots, its number and its place in the row lists, for each row of the build side. */
  private static final int INDEX_BYTES = 48;

  private static final int PROBE_BIAS = 4;

  private final JoinLink link;
  private final Workspace workspace;
  private final JoinInput left;
  private final JoinInput right;
  private final Condition.Test condition;

  JoinKernel(JoinLink link, Workspace workspace, Configuration conf) throws HiveException {
    this.link = link;
    this.workspace = workspace;
    left = new JoinInput(link.left, link.nullSafe, 0, link.type.left);
    right = new JoinInput(link.right, link.nullSafe, link.left.types.size(), link.type.right);
    condition = link.condition == null ? null : link.condition.open(conf);
  }

  void run(Rows leftRows, Rows rightRows, ChunkSink out) throws HiveException {
    join(leftRows, rightRows, 0, out);
  }

  /** Joins the stored rows of one side with those of the other as they come. */
  Pipe open(Rows stored, boolean storedIsLeft, ChunkSink out) {
    JoinInput side = storedIsLeft ? left : right;
    RowStore early = workspace.newStore();
    return new Pipe() {
      private Pipe probe;

      @Override
      public void accept(Chunk rows) throws HiveException {
        if (probe != null) {
          probe.accept(rows);
          return;
        }
        // The rows wait for as long as they may yet turn out to be the better build side.
        early.accept(rows);
        if (weight(other(side), early) > weight(side, stored) || need(early) > limit()) {
          probe = build(side, stored, out);
          early.forEach(probe);
          early.close();
        }
      }

      @Override
      public void finish() throws HiveException {
        if (probe == null) {
          run(storedIsLeft ? stored : early, storedIsLeft ? early : stored, out);
          early.close();
        } else {
          probe.finish();
        }
      }
    };
  }

  private void join(Rows leftRows, Rows rightRows, int depth, ChunkSink out) throws HiveException {
    if (leftRows.count() == 0 || rightRows.count() == 0) {
      passUnmatched(left, leftRows, out);
      passUnmatched(right, rightRows, out);
      return;
    }
    long limit = limit();
    boolean buildLeft =
        Math.max(need(leftRows), need(rightRows)) <= limit
            ? weight(left, leftRows) < weight(right, rightRows)
            : need(leftRows) < need(rightRows);
    JoinInput side = buildLeft ? left : right;
    Rows smaller = buildLeft ? leftRows : rightRows;
    Pipe probe;
    if (need(smaller) <= limit) {
      probe = buildInMemory(side, smaller, out);
    } else if (splittingPays(leftRows, rightRows, depth)) {
      probe = split(side, smaller, depth, out);
    } else {
      joinSlices(leftRows, rightRows, buildLeft, out);
      return;
    }
    (buildLeft ? rightRows : leftRows).forEach(probe);
    probe.finish();
  }

  private Pipe build(JoinInput side, Rows rows, ChunkSink out) throws HiveException {
    if (rows.count() == 0) {
      return Pipe.of(unmatched(other(side), out), () -> {});
    }
    return need(rows) <= limit() ? buildInMemory(side, rows, out) : split(side, rows, 0, out);
  }

  private Pipe buildInMemory(JoinInput side, Rows rows, ChunkSink out) throws HiveException {
    Workspace.Lease lease = workspace.newLease();
    lease.hold(need(rows));
    ChunkBuilder all = new ChunkBuilder((int) rows.count());
    rows.forEach(all::addAll);
    HashJoin join =
        new HashJoin(all.take(), writer(side, out), condition, link.type.outputsPairs(), true);
    return Pipe.of(
        join::probe,
        () -> {
          join.finish();
          lease.close();
        });
  }

  /** Splits one side now and the other as it comes, and then joins the pieces. */
  private Pipe split(JoinInput side, Rows rows, int depth, ChunkSink out) throws HiveException {
    workspace.countSplit();
    Partitions pieces = newPieces(depth);
    rows.forEach(splitter(side, pieces, out));
    return Pipe.of(
        splitter(other(side), pieces, out),
        () -> pieces.drain(piece -> join(piece.get(0), piece.get(1), depth + 1, out)));
  }

  /** Rows that can match nothing, such as those with a NULL key, are settled without storing. */
  private ChunkSink splitter(JoinInput side, Partitions pieces, ChunkSink out) {
    PairWriter writer = writer(side, out);
    return rows -> {
      int[] pieceOf = piecesOf(side, rows, pieces);
      pieces.add(side == left ? 0 : 1, rows, pieceOf);
      if (side.unpaired == JoinLink.Unpaired.UNMATCHED) {
        boolean[] stored = new boolean[pieceOf.length];
        for (int row = 0; row < stored.length; row++) {
          stored[row] = pieceOf[row] != KeyTable.ABSENT;
        }
        writer.writeUnpaired(side, rows, stored);
      }
    };
  }

  /**
   * Whether writing the rows again saves much of the rereading that slices take. It does not if
   * they are large because of a hot key, which a trial of the split shows without writing anything.
   */
  private boolean splittingPays(Rows leftRows, Rows rightRows, int depth) throws HiveException {
    Partitions trial = newPieces(depth);
    long[] leftNeeds = needs(left, leftRows, trial);
    long[] rightNeeds = needs(right, rightRows, trial);
    double cost = 0;
    for (int i = 0; i < trial.count(); i++) {
      cost += leftNeeds[i] + rightNeeds[i] + rereading(leftNeeds[i], rightNeeds[i]);
    }
    return 2 * cost < rereading(need(leftRows), need(rightRows));
  }

  private double rereading(long one, long other) {
    long limit = Math.max(1, limit());
    return Math.min(one, other) <= limit ? 0 : 2.0 * one * other / limit;
  }

  private static long[] needs(JoinInput side, Rows rows, Partitions pieces) throws HiveException {
    long[] needs = new long[pieces.count()];
    rows.forEach(
        chunk -> {
          int[] pieceOf = piecesOf(side, chunk, pieces);
          for (int row = 0; row < pieceOf.length; row++) {
            if (pieceOf[row] != KeyTable.ABSENT) {
              needs[pieceOf[row]] += 2 * chunk.bytes(row) + INDEX_BYTES;
            }
          }
        });
    return needs;
  }

  private static int[] piecesOf(JoinInput side, Chunk rows, Partitions pieces)
      throws HiveException {
    int[] pieceOf = pieces.piecesOf(rows, side.keys);
    side.exclude(rows, pieceOf);
    return pieceOf;
  }

  private Partitions newPieces(int depth) {
    int count = Partitions.mostPieces(workspace);
    return new Partitions(workspace, 2, count, Partitions.Purpose.JOIN, depth);
  }

  /**
   * Only a row of a slice meets all of the other side, so only it is known to be matched or not.
   * Each side that outputs unpaired rows therefore takes a turn at being sliced.
   */
  private void joinSlices(Rows leftRows, Rows rightRows, boolean leftIsSmaller, ChunkSink out)
      throws HiveException {
    boolean rightTurn = right.unpaired != JoinLink.Unpaired.NONE;
    boolean leftTurn = left.unpaired != JoinLink.Unpaired.NONE || !rightTurn && leftIsSmaller;
    boolean pairs = link.type.outputsPairs();
    if (leftTurn) {
      probeSlices(leftRows, rightRows, writer(left, out), pairs);
    }
    if (rightTurn || !leftTurn) {
      probeSlices(rightRows, leftRows, writer(right, out), pairs && !leftTurn);
    }
  }

  private void probeSlices(Rows build, Rows probe, PairWriter writer, boolean pairs)
      throws HiveException {
    try (Workspace.Lease lease = workspace.newLease()) {
      long bytes = lease.limit();
      lease.hold(bytes);
      build.forEachSlice(
          bytes / 2,
          INDEX_BYTES / 2,
          slice -> {
            HashJoin join = new HashJoin(slice, writer, condition, pairs, false);
            probe.forEach(join::probe);
            join.finish();
          });
    }
  }

  private void passUnmatched(JoinInput side, Rows rows, ChunkSink out) throws HiveException {
    if (side.unpaired == JoinLink.Unpaired.UNMATCHED) {
      rows.forEach(unmatched(side, out));
    }
  }

  /** Takes rows of a side that have no partner. */
  private ChunkSink unmatched(JoinInput side, ChunkSink out) {
    PairWriter writer = writer(side, out);
    return side.unpaired == JoinLink.Unpaired.UNMATCHED
        ? rows -> writer.writeUnpaired(side, rows, new boolean[rows.size()])
        : rows -> {};
  }

  private PairWriter writer(JoinInput build, ChunkSink out) {
    return new PairWriter(link, build, other(build), workspace, out);
  }

  private JoinInput other(JoinInput side) {
    return side == left ? right : left;
  }

  private long limit() {
    return workspace.newLease().limit();
  }

  /** A semi or anti join can stop at a row's first match only if that row is on the probe side. */
  private long weight(JoinInput side, Rows rows) throws HiveException {
    boolean searches =
        condition != null && !link.type.outputsPairs() && side.unpaired != JoinLink.Unpaired.NONE;
    return searches ? PROBE_BIAS * need(rows) : need(rows);
  }

  /** The memory of a build side: the rows, their keys once more, and the index. */
  private static long need(Rows rows) throws HiveException {
    return 2 * rows.bytes() + rows.count() * INDEX_BYTES;
  }
}
