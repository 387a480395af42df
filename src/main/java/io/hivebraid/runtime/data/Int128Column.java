package io.hivebraid.runtime.data;

/** A column of signed 128-bit whole numbers, each in two longs. A NULL row holds zero. */
public final class Int128Column extends Column {
  private final LongColumn high;
  private final LongColumn low;

  public Int128Column(int capacity) {
    this(new LongColumn(capacity), new LongColumn(capacity));
  }

  Int128Column(LongColumn high, LongColumn low) {
    this.high = high;
    this.low = low;
    size = low.size;
  }

  /** The backing array of the high halves. It may be longer than the column. */
  public long[] highs() {
    return high.values;
  }

  /** The backing array of the low halves. It may be longer than the column. */
  public long[] lows() {
    return low.values;
  }

  public void add(long highHalf, long lowHalf) {
    high.add(highHalf);
    low.add(lowHalf);
    size++;
  }

  /** Whether the low halves alone are the numbers. */
  public boolean fitsInLongs() {
    long excess = 0;
    for (int row = 0; row < size; row++) {
      excess |= high.values[row] ^ low.values[row] >> 63;
    }
    return excess == 0;
  }

  @Override
  public Int128Column blank(int capacity) {
    return new Int128Column(capacity);
  }

  @Override
  public void mixInto(long[] hashes) {
    high.mixInto(hashes);
    low.mixInto(hashes);
  }

  @Override
  public int compare(int row, Column other, int otherRow) {
    Int128Column that = (Int128Column) other;
    int order = high.compare(row, that.high, otherRow);
    return order != 0 ? order : Long.compareUnsigned(low.get(row), that.low.get(otherRow));
  }

  @Override
  public long bytes() {
    return (long) size * widest();
  }

  @Override
  public int bytes(int row) {
    return widest();
  }

  @Override
  public int widest() {
    return 2 * Long.BYTES;
  }

  @Override
  boolean sameValue(int row, Column other, int otherRow) {
    return compare(row, other, otherRow) == 0;
  }

  @Override
  boolean sameValues(int[] rows, Column other) {
    Int128Column that = (Int128Column) other;
    return low.sameValues(rows, that.low) && high.sameValues(rows, that.high);
  }

  @Override
  void addBlank() {
    add(0, 0);
  }

  @Override
  void addValue(Column source, int row) {
    Int128Column in = (Int128Column) source;
    add(in.high.get(row), in.low.get(row));
  }

  @Override
  void addValues(Column source, int[] rows, int from, int count) {
    high.addValues(((Int128Column) source).high, rows, from, count);
    low.addValues(((Int128Column) source).low, rows, from, count);
    size += count;
  }

  @Override
  void addValueRange(Column source, int from, int count) {
    high.addValueRange(((Int128Column) source).high, from, count);
    low.addValueRange(((Int128Column) source).low, from, count);
    size += count;
  }
}
