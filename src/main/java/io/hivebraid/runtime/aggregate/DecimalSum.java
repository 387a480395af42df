package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.codec.DecimalCodec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;

/**
 * Sums decimals of up to 28 digits in 128 bits, which ten billion rows cannot overflow. A group
 * holds the high half, the low half and a flag.
 */
final class DecimalSum extends LongStates {
  static final int MOST_DIGITS = 28;

  private final int column;
  private final DecimalCodec input;
  private final DecimalCodec output;

  DecimalSum(int column, DecimalCodec input, DecimalCodec output) {
    super(3);
    this.column = column;
    this.input = input;
    this.output = output;
  }

  @Override
  void addRows(Chunk rows, int[] groupOf) {
    Column values = rows.column(column);
    for (int row = 0; row < groupOf.length; row++) {
      if (!values.isNull(row)) {
        int at = 3 * groupOf[row];
        long added = input.low(values, row);
        states[at] += input.high(values, row) + DecimalCodec.carry(states[at + 1], added);
        states[at + 1] += added;
        states[at + 2] = 1;
      }
    }
  }

  @Override
  public Column results(int from, int count) {
    Column sums = output.newColumn(count);
    for (int at = 3 * from; at < 3 * (from + count); at += 3) {
      if (states[at + 2] == 0) {
        sums.addNull();
      } else {
        output.addUnscaled(states[at], states[at + 1], sums);
      }
    }
    return sums;
  }
}
