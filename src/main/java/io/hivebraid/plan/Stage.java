package io.hivebraid.plan;

import com.google.common.collect.Lists;
import io.hivebraid.compat.Descs;
import io.hivebraid.compat.Features;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/**
 * A tree of Hive's operators under one scan or one shuffle. Usually that is a whole vertex; a
 * vertex that merge-joins the sorted output of its own aggregates is several stages.
 */
public final class Stage {
  final List<Shuffle> inputs = new ArrayList<>();
  final List<Shuffle> outputs = new ArrayList<>();
  int number;
  private String stockVertex;

  private final String vertex;
  private final BaseWork work;
  private final List<Operator<?>> operators;
  private final int tasks;
  private String obstacle;
  private Reducer reducer;
  private long mapJoinBytes;

  /**
   * A stage.
   *
   * @param vertex the name that EXPLAIN gives its vertex or job
   * @param operators its root, then the others, each after its parent
   * @param tasks the reducers that Hive planned; 0 for a scan, negative if not yet known
   */
  public Stage(String vertex, BaseWork work, List<Operator<?>> operators, int tasks) {
    this.vertex = vertex;
    this.stockVertex = vertex;
    this.work = work;
    this.operators = Collections.unmodifiableList(new ArrayList<>(operators));
    this.tasks = tasks;
  }

  /** Some of its operators as a stage. What is cut from a scan needs a reducer, and so a name. */
  Stage with(List<Operator<?>> some) {
    boolean leavesScan = isScan() && some.get(0) != root();
    Stage part =
        leavesScan
            ? new Stage(vertex + " join", work, some, -1)
            : new Stage(vertex, work, some, tasks);
    part.stockVertex = vertex;
    part.obstacle = obstacle;
    return part;
  }

  /** The vertex that runs it in Hive's plan: its own, unless it was cut from a scan. */
  public String stockVertex() {
    return stockVertex;
  }

  /** Its place in the plan, in which it comes after the stages that feed it. */
  public int number() {
    return number;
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
    return tasks == 0;
  }

  public int tasks() {
    return tasks;
  }

  /** The reducers that Tez may give it once it has seen its input. */
  public int mostTasks() {
    return work instanceof ReduceWork && ((ReduceWork) work).isAutoReduceParallelism()
        ? ((ReduceWork) work).getMaxReduceTasks()
        : tasks;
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

  /** Whether it writes a table or a directory, rather than rows for the client or a later job. */
  public boolean writesFiles() {
    return operators.stream()
        .filter(FileSinkOperator.class::isInstance)
        .map(sink -> ((FileSinkOperator) sink).getConf())
        .anyMatch(sink -> !Features.writesResult(sink) && sink.getDestPath() != null);
  }

  /** Whether it writes dynamic partitions by one of its keys, and so each from few reducers. */
  public boolean writesPartitionsByKey() {
    for (Operator<?> sink : operators) {
      if (sink instanceof FileSinkOperator
          && ((FileSinkDesc) sink.getConf()).getDynPartCtx() != null) {
        Operator<?> parent = Operators.parent(sink);
        if (Lists.reverse(Descs.columns(parent.getSchema())).stream()
            .limit(((FileSinkDesc) sink.getConf()).getDynPartCtx().getNumDPCols())
            .anyMatch(column -> isPartitionedOn(new ExprNodeColumnDesc(column), parent))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a value on the output of one of its operators is a key that it is partitioned on. */
  public boolean isPartitionedOn(ExprNodeDesc value, Operator<?> operator) {
    try {
      return !reducer().keysEqualTo(value, operator).isEmpty();
    } catch (Declined noKeys) {
      return false;
    }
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
   * @throws Declined if that, or an operator after it, cannot run on cells
   */
  public Reducer reducer() throws Declined {
    Declined.when(obstacle != null, obstacle);
    if (reducer == null) {
      reducer = Reducers.read(this);
    }
    return reducer;
  }

  @Override
  public String toString() {
    return vertex;
  }
}
