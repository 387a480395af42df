package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.util.Arrays;

/** MIN or MAX. Each new record is appended to a column, which is compacted as it grows. */
final class Extreme implements Accumulator {
  private final int column;
  private final int sign;

  /** Row 0 is NULL, and stands for every group that has no value yet. */
  private Column records;

  private int[] recordOf = new int[0];

  Extreme(int column, boolean greatest, Codec codec) {
    this.column = column;
    this.sign = greatest ? 1 : -1;
    records = codec.newColumn(1);
    records.addNull();
  }

  @Override
  public void add(Chunk rows, int[] groupOf, int groups) {
    if (groups > recordOf.length) {
      recordOf = Arrays.copyOf(recordOf, 2 * groups);
    }
    Column values = rows.column(column);
    for (int row = 0; row < groupOf.length; row++) {
      int record = recordOf[groupOf[row]];
      if (!values.isNull(row) && (record == 0 || sign * values.compare(row, records, record) > 0)) {
        recordOf[groupOf[row]] = records.size();
        records.add(values, row);
      }
    }
    if (records.size() > 3 * groups) {
      compact(groups);
    }
  }

  private void compact(int groups) {
    Column kept = records.blank(groups + 1);
    kept.addNull();
    kept.add(records, recordOf, 0, groups);
    for (int group = 0; group < groups; group++) {
      recordOf[group] = recordOf[group] == 0 ? 0 : group + 1;
    }
    records = kept;
  }

  @Override
  public Column results(int from, int count) {
    Column results = records.blank(count);
    results.add(records, recordOf, from, count);
    return results;
  }

  @Override
  public long bytes() {
    return records.bytes() + (long) recordOf.length * Integer.BYTES;
  }
}
