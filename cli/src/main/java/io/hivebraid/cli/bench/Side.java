package io.hivebraid.cli.bench;

/** Who takes part in a race. Each has a column of times. */
enum Side {
  STOCK("Stock"),
  HIVE_OPTIMIZER("Hive's optimizer"),
  BROADCAST("All broadcast"),
  SPARK("Spark"),
  BRAID("Braid"),
  FLOOR("Scan floor");

  private final String heading;

  Side(String heading) {
    this.heading = heading;
  }

  @Override
  public String toString() {
    return heading;
  }
}
