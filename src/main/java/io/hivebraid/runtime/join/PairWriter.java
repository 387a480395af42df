package io.hivebraid.runtime.join;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.store.Workspace;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Turns a join's row numbers into rows, a column at a time. */
final class PairWriter {
  final JoinInput build;
  final JoinInput probe;

  private final JoinLink link;
  final Workspace workspace;
  private final ChunkSink out;

  PairWriter(JoinLink link, JoinInput build, JoinInput probe, Workspace workspace, ChunkSink out) {
    this.link = link;
    this.build = build;
    this.probe = probe;
    this.workspace = workspace;
    this.out = out;
  }

  Chunk conditionColumns(Chunk one, int[] oneRows, Chunk other, int[] otherRows, int count)
      throws HiveException {
    return pairs(link.conditionColumns, one, oneRows, other, otherRows, count);
  }

  void writePairs(Chunk one, int[] oneRows, Chunk other, int[] otherRows, int count)
      throws HiveException {
    out.accept(pairs(link.output, one, oneRows, other, otherRows, count));
  }

  /** Writes the rows that a side outputs alone. */
  void writeUnpaired(JoinInput side, Chunk rows, boolean[] matched) throws HiveException {
    side.markCopies(rows, workspace.cell(), matched);
    JoinInput other = side == build ? probe : build;
    boolean wanted = side.unpaired == JoinLink.Unpaired.MATCHED;
    int[] picked = new int[Chunk.rowsOfWidth(rows.widestRow())];
    int count = 0;
    for (int row = 0; row < matched.length; row++) {
      picked[count] = row;
      count += matched[row] == wanted ? 1 : 0;
      if (count == picked.length || count > 0 && row == matched.length - 1) {
        Column[] columns = new Column[link.output.length];
        for (int i = 0; i < columns.length; i++) {
          int own = side.own(link.output[i]);
          columns[i] =
              own < 0 ? other.nulls(link.output[i], count) : pick(rows.column(own), picked, count);
        }
        workspace.progress();
        out.accept(new Chunk(columns, count));
        count = 0;
      }
    }
  }

  private Chunk pairs(
      int[] wanted, Chunk one, int[] oneRows, Chunk other, int[] otherRows, int count)
      throws HiveException {
    workspace.progress();
    Column[] columns = new Column[wanted.length];
    // Where each probe row has one partner, as with a foreign key, its columns need no copy.
    boolean wholeProbe = count == other.size();
    for (int i = 0; wholeProbe && i < count; i++) {
      wholeProbe = otherRows[i] == i;
    }
    for (int i = 0; i < columns.length; i++) {
      int own = build.own(wanted[i]);
      if (own >= 0) {
        columns[i] = pick(one.column(own), oneRows, count);
      } else {
        Column column = other.column(probe.own(wanted[i]));
        columns[i] = wholeProbe ? column : pick(column, otherRows, count);
      }
    }
    return new Chunk(columns, count);
  }

  private static Column pick(Column source, int[] rows, int count) {
    Column picked = source.blank(count);
    picked.add(source, rows, 0, count);
    return picked;
  }
}
