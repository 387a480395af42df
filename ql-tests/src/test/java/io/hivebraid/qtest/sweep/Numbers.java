package io.hivebraid.qtest.sweep;

/** Makes up rows in SQL. */
final class Numbers {
  private Numbers() {}

  /** A subquery of so many thousand rows, whose column {@code n} counts from 0. */
  static String thousands(int count) {
    return """
    (SELECT cast(high * 1000 + low AS BIGINT) AS n
     FROM (SELECT posexplode(split(space(%d), ' ')) AS (high, blank)) highs
     LATERAL VIEW posexplode(split(space(999), ' ')) lows AS low, blank) numbers"""
        .formatted(count - 1);
  }

  /** A fraction between 0 and 1 that looks random, but depends on {@code n} and a seed alone. */
  static String fraction(int seed) {
    return "((pmod(murmur_hash(n * 1000003 + %d), 16777216) + 0.5D) / 16777216)".formatted(seed);
  }

  /** One of so many keys, all equally likely. */
  static String uniform(int keys, int seed) {
    return "floor(%s * %d)".formatted(fraction(seed), keys);
  }

  /** One of so many keys, of which the k-th is about k to the exponent times rarer than 1. */
  static String powerLaw(int keys, double exponent, int seed) {
    return "floor(pmod(pow(%s, %sD), %d))".formatted(fraction(seed), -1 / (exponent - 1), keys);
  }
}
