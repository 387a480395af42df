package io.hivebraid.physical;

/** The reducers and cells of a fusion. Tez may choose its reducers once it has seen its input. */
public final class Parallelism {
  public final int fewest;
  public final int planned;
  public final int most;

  /** The shuffled bytes that Tez should give to each reducer, if it chooses. */
  public final long bytesPerReducer;

  public final int cells;

  public Parallelism(int fewest, int planned, int most, long bytesPerReducer, int cells) {
    this.fewest = fewest;
    this.planned = planned;
    this.most = most;
    this.bytesPerReducer = bytesPerReducer;
    this.cells = cells;
  }

  public boolean adapts() {
    return fewest < most;
  }
}
