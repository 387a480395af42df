package io.hivebraid.cost;

/** The running total for one way to run a part of a plan. Times are in seconds of task time. */
final class Bill {
  double work;

  /** The time that reducers wait for the fullest one, which costs a cluster as much as work. */
  double idle;

  /** The bytes shuffled. */
  double bytes;

  double total() {
    return work + idle;
  }

  /** Adds work that is split by a key, whose most frequent value has the given share of it. */
  void addKeyed(double seconds, double tasks, double topShare) {
    work += seconds;
    idle += seconds * Math.max(0, tasks * topShare - 1);
  }
}
