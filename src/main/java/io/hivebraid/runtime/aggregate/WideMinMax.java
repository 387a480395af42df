package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.step.RankLimit;
import io.hivebraid.runtime.step.SortOrder;
import io.hivebraid.runtime.step.Sorter;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * MIN or MAX of values that take more than a long. Each better value is appended to a column, which
 * is compacted as it grows. If the best values outgrow memory, they are stored and compared at the
 * end.
 */
final class WideMinMax implements Accumulator {
  private static final int[] GROUP = {1};
  private static final int[] GROUP_THEN_VALUE = {1, 0};

  private final int column;
  private final boolean greatest;
  private final Workspace workspace;

  /** Row 0 is NULL, and stands for every group that has no value. */
  private Column values;

  private int[] rowOf = new int[0];
  private int groups;
  private long liveBytes;
  private Sorter stored;
  private Rows.Cursor winners;

  WideMinMax(int column, Column like, boolean greatest, Workspace workspace) {
    values = withNull(like, 0);
    this.column = column;
    this.greatest = greatest;
    this.workspace = workspace;
  }

  private static Column withNull(Column like, int capacity) {
    Column column = like.blank(capacity + 1);
    column.addNull();
    return column;
  }

  @Override
  public void add(Chunk rows, int[] groupOf, int groupCount) {
    groups = groupCount;
    if (groups > rowOf.length) {
      rowOf = Arrays.copyOf(rowOf, 2 * groups);
    }
    Column added = rows.column(column);
    int sign = greatest ? 1 : -1;
    for (int row = 0; row < groupOf.length; row++) {
      int best = rowOf[groupOf[row]];
      if (!added.isNull(row) && (best == 0 || sign * added.compare(row, values, best) > 0)) {
        liveBytes += added.bytes(row) - (best == 0 ? 0 : values.bytes(best));
        rowOf[groupOf[row]] = values.size();
        values.add(added, row);
      }
    }
    if (values.bytes() > liveBytes + liveBytes / 4 + 2L * Integer.BYTES * groups) {
      compact();
    }
  }

  private void compact() {
    Column kept = withNull(values, groups);
    kept.add(values, rowOf, 0, groups);
    for (int group = 0; group < groups; group++) {
      rowOf[group] = rowOf[group] == 0 ? 0 : group + 1;
    }
    values = kept;
  }

  @Override
  public void shrink() throws HiveException {
    if (liveBytes > Math.max(Chunk.BYTES, (long) groups * Integer.BYTES) && groups > 1) {
      store(IntStream.range(0, groups).filter(group -> rowOf[group] != 0).toArray());
    }
  }

  private void store(int[] someGroups) throws HiveException {
    if (stored == null) {
      SortOrder bestFirst = new SortOrder(GROUP_THEN_VALUE, greatest ? "+-" : "++", "az");
      stored = new Sorter(workspace, bestFirst, new RankLimit(GROUP, new int[] {0}, 1));
    }
    int[] rows = Arrays.stream(someGroups).map(group -> rowOf[group]).toArray();
    for (int from = 0; from < rows.length; ) {
      Chunk some = select(rows, from, rows.length - from);
      stored.accept(GroupedRows.of(some, Arrays.copyOfRange(someGroups, from, from + some.size())));
      from += some.size();
    }
    values = withNull(values, 0);
    Arrays.fill(rowOf, 0);
    liveBytes = 0;
  }

  private Chunk select(int[] rows, int from, int most) {
    Chunk all = new Chunk(new Column[] {values}, values.size());
    return all.select(rows, from, all.fitting(rows, from, most));
  }

  @Override
  public Column results(int from, int count) throws HiveException {
    if (stored == null) {
      return select(rowOf, from, count).column(0);
    }
    if (from == 0) {
      store(IntStream.range(0, groups).toArray());
      winners = firstOfEachGroup(stored.sorted());
    }
    return GroupedRows.nextResults(winners, from, groups);
  }

  private static Rows.Cursor firstOfEachGroup(Rows.Cursor sorted) {
    return new Rows.Cursor() {
      private int nextGroup;

      @Override
      public Chunk next() throws HiveException {
        for (Chunk rows = sorted.next(); rows != null; rows = sorted.next()) {
          int[] firsts = new int[rows.size()];
          int count = 0;
          for (int row = 0; row < firsts.length; row++) {
            if (GroupedRows.group(rows, row) == nextGroup) {
              firsts[count++] = row;
              nextGroup++;
            }
          }
          if (count > 0) {
            return rows.keep(firsts, count);
          }
        }
        return null;
      }
    };
  }

  @Override
  public long bytes() {
    return values.bytes() + (long) rowOf.length * Integer.BYTES;
  }
}
