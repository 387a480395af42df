package io.hivebraid.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;

/**
 * A tree of Hive's operators under one scan or one shuffle. Usually that is a whole vertex; a
 * vertex that merge-joins the sorted output of its own aggregates is several stages.
 */
public final class Stage {
  final List<Shuffle> inputs = new ArrayList<>();
  final List<Shuffle> outputs = new ArrayList<>();

  private final String vertex;
  private final BaseWork work;
  private final List<Operator<?>> operators;
  private final int reducers;
  private String obstacle;
  private Step step;
  private boolean rowMode;
  private long mapJoinBytes;

  /**
   * A stage.
   *
   * @param vertex the name that EXPLAIN gives its vertex or job
   * @param operators its root, then the others, each after its parent
   * @param reducers the tasks that Hive planned; 0 for a scan, negative if not yet known
   */
  public Stage(String vertex, BaseWork work, List<Operator<?>> operators, int reducers) {
    this.vertex = vertex;
    this.work = work;
    this.operators = Collections.unmodifiableList(new ArrayList<>(operators));
    this.reducers = reducers;
  }

  public String vertex() {
    return vertex;
  }

  /** A {@code MapWork} for a scan, which holds its partitions and paths. */
  public BaseWork work() {
    return work;
  }

  public Operator<?> root() {
    return operators.get(0);
  }

  public List<Operator<?>> operators() {
    return operators;
  }

  public boolean isScan() {
    return reducers == 0;
  }

  public int reducers() {
    return reducers;
  }

  public List<Shuffle> inputs() {
    return Collections.unmodifiableList(inputs);
  }

  /** The shuffles into one port: several when a UNION ALL feeds it. */
  public List<Shuffle> inputs(int port) {
    return inputs.stream().filter(input -> input.port() == port).collect(Collectors.toList());
  }

  public List<Shuffle> outputs() {
    return Collections.unmodifiableList(outputs);
  }

  /**
   * Records that Hive never vectorizes the stage: a merge join, or on MapReduce a reducer or one of
   * a job's several scans.
   */
  public void markRowMode() {
    rowMode = true;
  }

  public boolean isRowMode() {
    return rowMode;
  }

  /** Records that Hive will run a map join instead if all inputs but one are within a size. */
  public void mayBecomeMapJoin(long bytes) {
    mapJoinBytes = bytes;
  }

  /** The size given to {@link #mayBecomeMapJoin}, or 0. */
  public long mapJoinBytes() {
    return mapJoinBytes;
  }

  /** Records why the engine needs this stage to stay as it is. */
  public void pin(String reason) {
    obstacle = reason;
  }

  /**
   * Why the stage can be neither fused nor merged with another scan, if the engine has a reason.
   */
  public Optional<String> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  /**
   * What the stage does with its shuffled rows.
   *
   * @throws Unsupported if that, or an operator after it, cannot run on cells
   */
  public Step step() throws Unsupported {
    Unsupported.when(obstacle != null, obstacle);
    if (step == null) {
      step = Steps.read(this);
    }
    return step;
  }

  @Override
  public String toString() {
    return vertex;
  }
}
