package io.hivebraid.cost;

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
  public double costBefore() {
    return before.total();
  }

  public double costAfter() {
    return after.total();
  }

  public double saving() {
    return costBefore() - costAfter();
  }

  /** The bytes shuffled. */
  public double bytesBefore() {
    return before.bytes;
  }

  public double bytesAfter() {
    return after.bytes;
  }

  public boolean isClearlyCheaper() {
    return reason == null;
  }

  /** Why the rewrite is not clearly cheaper; null if it is. */
  public String reason() {
    return reason;
  }

  /** A statement that may change a refusal; null if the rewrite is not refused. */
  public String remedy() {
    return remedy;
  }
}
