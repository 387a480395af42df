package io.hivebraid.qtest.estimates;

/** The keys of the two sides of a join, as SQL on a row's number i and its place u in [0, 1). */
enum Keys {
  UNIFORM("Uniform", "i % 10000", "i % 10000"),
  ZIPF("Skewed: Zipf on both sides", "pow(10000, u)", "pow(10000, u)"),
  HOT(
      "Skewed: one key has 30% and 10%",
      "if(u < 0.3, 5000, i % 10000)", "if(u < 0.1, 5000, i % 10000)"),
  OVERLAP("Uniform, a fifth of the range shared", "i % 10000", "8000 + i % 10000"),
  END("Uniform, one range at the very end of the other", "i", "i % 100"),
  TAILS("Skewed, only the thin ends shared", "10000 * pow(u, 3)", "14000 - 10000 * pow(u, 3)"),
  GAP("Two clusters, the larger one shared", "i % 5000 + if(u < 0.8, 0, 95000)", "i % 50000");

  final String label;
  final String left;
  final String right;

  Keys(String label, String left, String right) {
    this.label = label;
    this.left = left;
    this.right = right;
  }

  boolean isUniform() {
    return this == UNIFORM || this == OVERLAP || this == END;
  }
}
