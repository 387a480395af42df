package io.hivebraid.cost;

import io.hivebraid.plan.Declined;
import java.util.Locale;

/** A rewrite beside the part of Hive's plan that it would replace. */
public final class Verdict {
  private final Bill before;
  private final Bill after;
  private final String reason;
  private final String remedy;

  Verdict(Bill before, Bill after, String reason, String remedy) {
    this.before = before;
    this.after = after;
    this.reason = reason;
    this.remedy = remedy;
  }

  /** In seconds of task time, summed over all tasks. */
  public double saving() {
    return before.total() - after.total();
  }

  /** The bytes by which the shuffles shrink. */
  public double bytesSaved() {
    return before.bytes - after.bytes;
  }

  public boolean isClearlyCheaper() {
    return reason == null;
  }

  /** Declines the rewrite unless it is clearly cheaper. */
  public void requireCheaper() throws Declined {
    if (reason != null) {
      throw declined(reason, remedy);
    }
  }

  /** A refusal that shows both costs. */
  public Declined declined(String why, String statement) {
    return new Declined(
        why,
        statement,
        String.format(
            Locale.ROOT,
            "estimated cost: %,.2f s; Hive's plan: %,.2f s",
            after.total(),
            before.total()));
  }
}
