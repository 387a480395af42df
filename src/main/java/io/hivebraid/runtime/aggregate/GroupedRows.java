package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.step.SortOrder;
import io.hivebraid.runtime.step.Sorter;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Rows whose last column is the number of their group. */
final class GroupedRows {
  private GroupedRows() {}

  static Chunk of(Chunk rows, int[] groupOf) {
    long[] groups = new long[groupOf.length];
    Arrays.setAll(groups, row -> groupOf[row]);
    return rows.with(new LongColumn(groups, groups.length));
  }

  static int group(Chunk rows, int row) {
    return (int) ((LongColumn) rows.column(rows.width() - 1)).get(row);
  }

  /** Brings the rows of each group together, in the order in which they came. */
  static Sorter sorter(Workspace workspace, int otherColumns) {
    return new Sorter(workspace, new SortOrder(new int[] {otherColumns}, "+", "a"), null);
  }

  /** Reads results, one row for each group, and lets the cursor clean up after the last. */
  static Column nextResults(Rows.Cursor results, int from, int groups) throws HiveException {
    Column column = results.next().column(0);
    if (from + column.size() == groups && results.next() != null) {
      throw new IllegalStateException("There are more results than groups");
    }
    return column;
  }
}
