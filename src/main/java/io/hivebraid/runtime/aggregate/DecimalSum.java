package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.codec.DecimalCodec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.Int128Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/**
 * Sums decimals in 128 bits. A group holds the high half, the low half and a flag. Beyond 38 digits
 * Hive rounds a sum or gives it up, so a group that comes near them goes on with Hive's addition.
 */
final class DecimalSum extends LongStates {
  /** A number whose high half is within this has under 38 digits, and so has the sum of two. */
  private static final long SMALL = 1L << 60;

  private static final int BYTES_PER_LARGE_SUM = 160;

  private final int column;
  private final DecimalCodec input;
  private final DecimalCodec output;

  /** The sums that Hive's addition has taken over. Their high halves stay beyond SMALL. */
  private final Map<Integer, HiveDecimalWritable> large = new HashMap<>();

  DecimalSum(int column, DecimalCodec input, DecimalCodec output) {
    super(3);
    this.column = column;
    this.input = input;
    this.output = output;
  }

  @Override
  void addRows(Chunk rows, int[] groupOf) {
    Column values = rows.column(column);
    long[] highs = values instanceof Int128Column ? ((Int128Column) values).highs() : null;
    long[] lows = highs == null ? ((LongColumn) values).values() : ((Int128Column) values).lows();
    long[] sums = states;
    for (int row = 0; row < groupOf.length; row++) {
      if (values.isNull(row)) {
        continue;
      }
      int at = 3 * groupOf[row];
      long low = lows[row];
      long high = highs == null ? low >> 63 : highs[row];
      if (isSmall(high) && isSmall(sums[at])) {
        sums[at] += high + DecimalCodec.carry(sums[at + 1], low);
        sums[at + 1] += low;
      } else {
        large.computeIfAbsent(groupOf[row], this::takeOver).mutateAdd(decimal(high, low));
      }
      sums[at + 2] = 1;
    }
  }

  private static boolean isSmall(long high) {
    return high < SMALL && high > -SMALL;
  }

  private HiveDecimalWritable takeOver(int group) {
    HiveDecimal sum = decimal(states[3 * group], states[3 * group + 1]);
    states[3 * group] = SMALL;
    return new HiveDecimalWritable(sum);
  }

  private HiveDecimal decimal(long high, long low) {
    return HiveDecimal.create(input.toBigDecimal(high, low));
  }

  @Override
  public Column results(int from, int count) {
    Column sums = output.newColumn(count);
    for (int group = from; group < from + count; group++) {
      HiveDecimalWritable sum = large.isEmpty() ? null : large.get(group);
      if (states[3 * group + 2] == 0) {
        sums.addNull();
      } else if (sum != null) {
        output.add(sum, sums);
      } else {
        output.addUnscaled(states[3 * group], states[3 * group + 1], sums);
      }
    }
    return sums;
  }

  @Override
  public long bytes() {
    return super.bytes() + (long) large.size() * BYTES_PER_LARGE_SUM;
  }
}
