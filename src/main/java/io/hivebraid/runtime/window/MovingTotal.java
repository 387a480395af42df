package io.hivebraid.runtime.window;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.DecimalCodec;
import io.hivebraid.runtime.codec.FloatingCodec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.Rows;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/**
 * The count, sum or average of a frame, kept up as rows enter and leave it. Whole numbers and
 * decimals add up in 128 bits. Doubles only ever enter, since taking one away is not exact.
 */
final class MovingTotal implements WindowFunction {
  private final WindowCall call;
  private final Spans frames;
  private final Scanner entering;
  private final Scanner leaving;
  private final Codec input;
  private final Codec output;
  private final boolean inDoubles;
  private final int scale;

  private long start;
  private long end;
  private long count;
  private long high;
  private long low;
  private double total;
  private boolean hasSum;

  /** The input's codec is null for a count of rows. */
  MovingTotal(WindowCall call, Spans frames, Rows rows, Codec input, Codec output)
      throws HiveException {
    this.call = call;
    this.frames = frames;
    this.input = input;
    this.output = output;
    entering = new Scanner(rows);
    leaving = new Scanner(rows);
    // Row mode averages whole numbers as doubles.
    inDoubles =
        output instanceof FloatingCodec
            && (input instanceof FloatingCodec || call.adder != WindowCall.Adder.MOVING_VECTORS);
    scale = output instanceof DecimalCodec ? ((DecimalTypeInfo) call.result).scale() : 0;
  }

  @Override
  public Column next(Chunk rows, long first) throws HiveException {
    frames.advance(rows, first);
    Column values = output.newColumn(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      if (frames.start[row] == start && frames.end[row] == end && row > 0) {
        values.add(values, row - 1);
      } else {
        moveTo(frames.start[row], frames.end[row]);
        addResult(values);
      }
    }
    return values;
  }

  private void moveTo(long newStart, long newEnd) throws HiveException {
    if (newStart == start && newEnd == end) {
      return;
    }
    boolean startsAgain = newEnd - newStart <= newStart - start + newEnd - end;
    if (newStart >= end || input == null) {
      start = newStart;
      end = input == null ? newEnd : newStart;
      count = end - start;
      high = 0;
      low = 0;
    }
    for (; start < newStart; start++) {
      add(leaving, start, -1);
    }
    long before = count;
    double earlier = total;
    total = call.adder == WindowCall.Adder.MOVING_VECTORS ? -0.0 : 0.0;
    for (; end < newEnd; end++) {
      add(entering, end, 1);
    }
    total = count == before ? 0.0 : total;
    total = startsAgain ? total : earlier + total;
    // Once Hive has moved a sum, only NULLs may give it 0.
    boolean keepsZero =
        call.adder == WindowCall.Adder.MOVING_VECTORS && input instanceof DecimalCodec
            || call.adder != WindowCall.Adder.RUNNING && hasSum;
    hasSum = count > 0 || !startsAgain && keepsZero;
  }

  private void add(Scanner scanner, long position, int sign) throws HiveException {
    int row = scanner.seek(position);
    Column values = scanner.chunk().column(call.column);
    if (values.isNull(row)) {
      return;
    }
    count += sign;
    if (call.kind == WindowCall.Kind.COUNT) {
      return;
    } else if (input instanceof DecimalCodec) {
      long addedLow = ((DecimalCodec) input).low(values, row);
      long addedHigh = ((DecimalCodec) input).high(values, row);
      if (sign < 0) {
        addedHigh = ~addedHigh + (addedLow == 0 ? 1 : 0);
        addedLow = -addedLow;
      }
      high += addedHigh + DecimalCodec.carry(low, addedLow);
      low += addedLow;
      return;
    }
    long value = ((LongColumn) values).get(row);
    if (inDoubles) {
      total += input instanceof FloatingCodec ? FloatingCodec.decode(value) : value;
    } else {
      low += sign * value;
    }
  }

  private void addResult(Column values) {
    boolean isAverage = call.kind == WindowCall.Kind.AVG;
    if (call.kind == WindowCall.Kind.COUNT) {
      ((LongColumn) values).add(count);
    } else if (isAverage ? count == 0 : !hasSum) {
      values.addNull();
    } else if (output instanceof FloatingCodec) {
      double sum = inDoubles ? total : low;
      ((LongColumn) values).add(FloatingCodec.encode(isAverage ? sum / count : sum));
    } else if (isAverage) {
      BigDecimal sum = ((DecimalCodec) input).toBigDecimal(high, low);
      ((DecimalCodec) output)
          .add(sum.divide(BigDecimal.valueOf(count), scale, RoundingMode.HALF_UP), values);
    } else if (output instanceof DecimalCodec) {
      ((DecimalCodec) output).addUnscaled(high, low, values);
    } else {
      ((LongColumn) values).add(low);
    }
  }
}
