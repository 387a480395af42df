package io.hivebraid.cli.hive;

/**
 * What the engine did for one statement.
 *
 * @param stages reducer vertices on Tez, jobs on MapReduce
 * @param shuffledBytes bytes fetched from other tasks, by the engine's own counter
 */
public record Work(int stages, long shuffledBytes) {
  static final Work NONE = new Work(0, 0);

  Work plus(Work other) {
    return new Work(stages + other.stages, shuffledBytes + other.shuffledBytes);
  }
}
