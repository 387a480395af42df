package io.hivebraid.runtime.join;

import com.google.common.primitives.Ints;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.Numbering;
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

  Selection[] conditionColumns(Chunk one, int[] oneRows, Chunk other, int[] otherRows)
      throws HiveException {
    return select(link.conditionColumns, one, oneRows, other, otherRows);
  }

  /**
   * A pair's build row decides its keys and that side's columns, which an aggregate may group by.
   */
  void writePairs(
      Chunk one, int[] oneRows, Chunk other, int[] otherRows, int count, Numbering byBuildRow)
      throws HiveException {
    // Where each probe row has one partner, as with a foreign key, its columns need no copy.
    boolean wholeProbe = count == other.size();
    for (int i = 0; wholeProbe && i < count; i++) {
      wholeProbe = otherRows[i] == i;
    }
    Selection[] wanted = select(link.output, one, oneRows, other, otherRows);
    Column[] columns = new Column[wanted.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] =
          wholeProbe && wanted[i].rows == otherRows ? wanted[i].column : wanted[i].copy(count);
      if (wanted[i].rows == oneRows || Ints.contains(probe.keys, probe.own(link.output[i]))) {
        byBuildRow.mark(columns[i]);
      }
    }
    out.accept(new Chunk(columns, count));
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
              own < 0
                  ? other.nulls(link.output[i], count)
                  : new Selection(rows.column(own), picked).copy(count);
        }
        workspace.progress();
        out.accept(new Chunk(columns, count));
        count = 0;
      }
    }
  }

  private Selection[] select(int[] wanted, Chunk one, int[] oneRows, Chunk other, int[] otherRows)
      throws HiveException {
    workspace.progress();
    Selection[] columns = new Selection[wanted.length];
    for (int i = 0; i < columns.length; i++) {
      int own = build.own(wanted[i]);
      columns[i] =
          own >= 0
              ? new Selection(one.column(own), oneRows)
              : new Selection(other.column(probe.own(wanted[i])), otherRows);
    }
    return columns;
  }
}
