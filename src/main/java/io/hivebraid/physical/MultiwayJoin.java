package io.hivebraid.physical;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.multiway.Grid;
import io.hivebraid.runtime.multiway.MultiwayJoinDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Inner joins on different keys, as one join over a grid of cells. */
public final class MultiwayJoin implements Operation {
  private final List<Stage> stages;
  private final Grid grid;
  private final int reducers;
  private final List<GridPort> ports;
  private final List<String> keyTexts;
  private final MultiwayOutput output;

  /**
   * A join.
   *
   * @param stages Hive's joins that it replaces
   * @param keyTexts for each dimension of the grid, the equality that it stands for
   */
  public MultiwayJoin(
      List<Stage> stages,
      Grid grid,
      int reducers,
      List<GridPort> ports,
      List<String> keyTexts,
      MultiwayOutput output) {
    this.stages = Collections.unmodifiableList(new ArrayList<>(stages));
    this.grid = grid;
    this.reducers = reducers;
    this.ports = new ArrayList<>(ports);
    this.keyTexts = new ArrayList<>(keyTexts);
    this.output = output;
  }

  public Grid grid() {
    return grid;
  }

  /** The reducers that the grid was laid out for. */
  public int reducers() {
    return reducers;
  }

  public GridPort port(int port) {
    return ports.get(port);
  }

  public MultiwayOutput result() {
    return output;
  }

  /** A new descriptor for the kernel, which also puts the grid into words. */
  public MultiwayJoinDesc describe() {
    List<String> names = ports.stream().map(GridPort::name).collect(Collectors.toList());
    MultiwayJoinDesc desc = new MultiwayJoinDesc(grid, output.places(), output(), names, keyTexts);
    double shipped = ports.stream().mapToDouble(port -> port.load().rowsSent()).sum();
    desc.setEstimate(
        String.format(Locale.ROOT, "%,.0f rows in, %,.0f out", shipped, output.matches()));
    return desc;
  }

  @Override
  public Operation withConditions(UnaryOperator<ExprNodeDesc> equivalent) {
    return new MultiwayJoin(
        stages, grid, reducers, ports, keyTexts, output.withConditions(equivalent));
  }

  @Override
  public List<Stage> stages() {
    return stages;
  }

  @Override
  public List<StepInput> inputs() {
    return ports.stream().flatMap(port -> port.inputs().stream()).collect(Collectors.toList());
  }

  @Override
  public Schema output() {
    return output.joined();
  }

  @Override
  public Operator<?> lastReplaced() {
    return stages.get(stages.size() - 1).root();
  }

  @Override
  public Ordering stockOrdering() throws Declined {
    throw new Declined("a later step relies on a join's sort order");
  }
}
