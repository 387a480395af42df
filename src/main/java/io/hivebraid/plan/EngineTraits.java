package io.hivebraid.plan;

/** What the planner has to know of the engine that will run a plan. */
public enum EngineTraits {
  TEZ,
  MAP_REDUCE;

  /** Whether a reducer writes files for the next stage, whose columns Hive has fixed. */
  public boolean materializesBetweenStages() {
    return this == MAP_REDUCE;
  }

  /** Whether one vertex may send several inputs to another. */
  public boolean allowsParallelEdges() {
    return this == MAP_REDUCE;
  }

  /** Whether a scan runs in the job of the reducer that it feeds, and so can feed no other. */
  public boolean tiesScansToReducers() {
    return this == MAP_REDUCE;
  }

  /** Whether the engine can choose a stage's reducers once it has seen the size of its input. */
  public boolean adaptsReducers() {
    return this == TEZ;
  }

  /** Whether a shuffle goes on cells without being part of a correlation. */
  public boolean runsLoneSteps() {
    return this == TEZ;
  }
}
