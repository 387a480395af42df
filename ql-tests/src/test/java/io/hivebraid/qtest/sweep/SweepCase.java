package io.hivebraid.qtest.sweep;

import java.util.List;

/**
 * One point of the sweep: a join of three tables of two key columns each.
 *
 * @param ends thousands of rows in the first table and in the last
 * @param middle thousands of rows in the second
 * @param keys the values of each key
 * @param exponent of the power law that the first table's keys follow; 0 if they are uniform
 * @param cells the size of the grid; a large one replicates as a large cluster would
 */
record SweepCase(Shape shape, int ends, int middle, int keys, double exponent, int cells) {
  enum Shape {
    CHAIN(""),
    TRIANGLE(" AND t.b = r.a");

    private final String closing;

    Shape(String closing) {
      this.closing = closing;
    }
  }

  static final List<SweepCase> ALL =
      List.of(
          new SweepCase(Shape.CHAIN, 300, 300, 300_000, 0, 4),
          new SweepCase(Shape.CHAIN, 300, 300, 300_000, 0, 64),
          new SweepCase(Shape.CHAIN, 300, 300, 300_000, 0, 1024),
          new SweepCase(Shape.CHAIN, 300, 300, 300_000, 0, 4096),
          new SweepCase(Shape.CHAIN, 100, 100, 10_000, 0, 16),
          new SweepCase(Shape.CHAIN, 100, 100, 10_000, 0, 16384),
          new SweepCase(Shape.CHAIN, 10, 1000, 10_000, 0, 256),
          new SweepCase(Shape.CHAIN, 500, 10, 500_000, 0, 4),
          new SweepCase(Shape.CHAIN, 500, 10, 500_000, 0, 1024),
          new SweepCase(Shape.CHAIN, 300, 300, 300_000, 1.5, 16),
          new SweepCase(Shape.CHAIN, 200, 400, 100_000, 0, 4096),
          new SweepCase(Shape.CHAIN, 400, 100, 400_000, 0, 16384),
          new SweepCase(Shape.TRIANGLE, 200, 200, 200_000, 0, 8),
          new SweepCase(Shape.TRIANGLE, 200, 200, 200_000, 0, 4096),
          new SweepCase(Shape.TRIANGLE, 200, 200, 200_000, 0, 32768),
          new SweepCase(Shape.TRIANGLE, 100, 100, 5_000, 0, 4096),
          new SweepCase(Shape.TRIANGLE, 100, 100, 10_000, 1.5, 64));

  /** The statements that make its tables, unless an earlier case has. */
  List<String> tables() {
    return List.of(create(ends, exponent, 1), create(middle, 0, 3), create(ends, 0, 5));
  }

  String query() {
    return "SELECT count(*), sum(r.a + t.b) FROM %s r JOIN %s s ON r.b = s.a JOIN %s t ON s.b = t.a%s"
        .formatted(table(ends, exponent, 1), table(middle, 0, 3), table(ends, 0, 5), shape.closing);
  }

  private String table(int thousands, double skew, int seed) {
    return "rows_%d_%d_%d_%d".formatted(thousands, keys, Math.round(skew * 10), seed);
  }

  private String create(int thousands, double skew, int seed) {
    return "CREATE TABLE IF NOT EXISTS %s STORED AS ORC AS SELECT %s AS a, %s AS b FROM %s"
        .formatted(
            table(thousands, skew, seed),
            Numbers.uniform(keys, seed),
            skew == 0 ? Numbers.uniform(keys, seed + 1) : Numbers.powerLaw(keys, skew, seed + 1),
            Numbers.thousands(thousands));
  }
}
