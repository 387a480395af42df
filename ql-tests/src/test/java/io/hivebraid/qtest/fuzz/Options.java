package io.hivebraid.qtest.fuzz;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.qtest.SharedHive;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Properties;

/**
 * The properties that steer a run.
 *
 * @param engine {@code engine}: tez or mr
 * @param seed {@code fuzz.seed}
 * @param from {@code fuzz.from}: the index of the first query
 * @param queries {@code fuzz.queries}
 * @param allReducers {@code fuzz.allReducers}: run each query with 1, 2 and 3 reducers, not one of
 *     them
 */
record Options(Engine engine, int seed, int from, int queries, boolean allReducers) {
  /** Holds each run's log, and a q-file for each query that stands out. */
  static final Path OUTPUT = SharedHive.ROOT.resolve("target/fuzz");

  private static final int QUICK_RUN = 24;

  static Options read(Properties properties) {
    return new Options(
        Engine.valueOf(choice(properties, "engine", "tez", "mr").toUpperCase(Locale.ROOT)),
        number(properties, "fuzz.seed", 1),
        number(properties, "fuzz.from", 0),
        number(properties, "fuzz.queries", QUICK_RUN),
        choice(properties, "fuzz.allReducers", "false", "true").equals("true"));
  }

  /** What the names of this run's files start with. */
  String name() {
    return engine + "_seed" + seed;
  }

  private static int number(Properties properties, String name, int fallback) {
    String value = properties.getProperty(name, String.valueOf(fallback));
    if (!value.matches("\\d{1,9}")) {
      throw new IllegalArgumentException(
          name + " must be a whole number of at most nine digits, not " + value);
    }
    return Integer.parseInt(value);
  }

  /** The first choice is the default. */
  private static String choice(Properties properties, String name, String... choices) {
    String value = properties.getProperty(name, choices[0]);
    if (!List.of(choices).contains(value)) {
      throw new IllegalArgumentException(
          name + " must be one of " + List.of(choices) + ", not " + value);
    }
    return value;
  }
}
