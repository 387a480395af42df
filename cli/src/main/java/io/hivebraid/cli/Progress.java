package io.hivebraid.cli;

import java.time.Duration;
import java.time.Instant;

/** Says what a long command is doing, on standard error so that pipes stay clean. */
public final class Progress {
  private static final Instant START = Instant.now();

  private Progress() {}

  /** Prints one line, after the time since the first. */
  public static void report(String activity) {
    Duration elapsed = Duration.between(START, Instant.now());
    System.err.printf("[%d:%02d] %s%n", elapsed.toMinutes(), elapsed.toSecondsPart(), activity);
  }
}
