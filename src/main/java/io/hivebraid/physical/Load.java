package io.hivebraid.physical;

/** The estimated size of some rows that go through a cell shuffle. */
public final class Load {
  public final double rows;

  /** The cells that the average row goes to. */
  public final double copies;

  /** The bytes of a row in a reducer's memory. */
  public final double width;

  /** The bytes of a row in a block. */
  public final double packedWidth;

  public Load(double rows, double copies, double width, double packedWidth) {
    this.rows = rows;
    this.copies = copies;
    this.width = width;
    this.packedWidth = packedWidth;
  }

  /** The rows, counting each copy. */
  public double rowsSent() {
    return rows * copies;
  }

  public double bytesSent() {
    return rowsSent() * packedWidth;
  }

  /** What the reducers hold, once it is unpacked. */
  public double bytesHeld() {
    return rowsSent() * width;
  }
}
