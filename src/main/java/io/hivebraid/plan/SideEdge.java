package io.hivebraid.plan;

import org.apache.hadoop.hive.ql.exec.Operator;

/** A dependency between stages that is not a shuffle into the root of one. */
public final class SideEdge {
  /** What travels along the edge. */
  public enum Kind {
    /** The small table of a map join. */
    BROADCAST,
    /** The bounds and Bloom filter of a semijoin reduction. */
    SEMIJOIN,
    /** The partition values of dynamic pruning, which go by way of the application master. */
    PRUNING,
    /** Nothing: one stage only has to finish before the other starts. */
    ORDERING
  }

  private final Kind kind;
  private final Stage from;
  private final Operator<?> source;
  private final Stage to;
  private final Operator<?> target;
  private final int port;

  /**
   * An edge.
   *
   * @param source the sink that sends the rows
   * @param target the map join or scan that uses them
   * @param port for a map join, the position of the small table
   */
  public SideEdge(
      Kind kind, Stage from, Operator<?> source, Stage to, Operator<?> target, int port) {
    this.kind = kind;
    this.from = from;
    this.source = source;
    this.to = to;
    this.target = target;
    this.port = port;
  }

  public Kind kind() {
    return kind;
  }

  public Stage from() {
    return from;
  }

  public Operator<?> source() {
    return source;
  }

  public Stage to() {
    return to;
  }

  public Operator<?> target() {
    return target;
  }

  public int port() {
    return port;
  }
}
