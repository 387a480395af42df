package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.codec.FloatingCodec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFVariance;

/**
 * What averages and variances of numbers need. A group holds its count and, as doubles, its sum and
 * its sum of squared deviations, each computed in the steps that Hive's evaluators take.
 */
final class Moments extends LongStates {
  private final int column;
  private final boolean floating;
  private final boolean deviations;

  Moments(int column, boolean floating, boolean deviations) {
    super(3);
    this.column = column;
    this.floating = floating;
    this.deviations = deviations;
  }

  @Override
  void addRows(Chunk rows, int[] groupOf) {
    LongColumn values = (LongColumn) rows.column(column);
    for (int row = 0; row < groupOf.length; row++) {
      if (!values.isNull(row)) {
        int at = 3 * groupOf[row];
        double value = floating ? FloatingCodec.decode(values.get(row)) : values.get(row);
        long count = ++states[at];
        double sum = Double.longBitsToDouble(states[at + 1]) + value;
        states[at + 1] = Double.doubleToRawLongBits(sum);
        if (deviations && count > 1) {
          double before = Double.longBitsToDouble(states[at + 2]);
          states[at + 2] =
              Double.doubleToRawLongBits(
                  GenericUDAFVariance.calculateIntermediate(count, sum, value, before));
        }
      }
    }
  }

  /** The counts. */
  @Override
  public Column results(int from, int count) {
    LongColumn counts = new LongColumn(count);
    for (int group = from; group < from + count; group++) {
      counts.add(states[3 * group]);
    }
    return counts;
  }

  double sum(int group) {
    return Double.longBitsToDouble(states[3 * group + 1]);
  }

  double squaredDeviations(int group) {
    return Double.longBitsToDouble(states[3 * group + 2]);
  }
}
