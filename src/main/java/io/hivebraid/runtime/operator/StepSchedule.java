package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Runs the steps of a Demux on one cell, or piece of a cell, in an order that lets rows stream. A
 * step's port streams once its other ports are complete, so of the steps that feed it the joins go
 * last: their output may be far larger than their input.
 */
final class StepSchedule {
  private final List<StepOperator> steps;
  private final Workspace workspace;
  private final List<StepOperator> order = new ArrayList<>();
  private final StepRun[] runs;

  StepSchedule(List<StepOperator> steps, Workspace workspace) {
    this.steps = steps;
    this.workspace = workspace;
    runs = new StepRun[steps.size()];
    steps.stream().filter(step -> step.feeds().isEmpty()).forEach(this::schedule);
  }

  private void schedule(StepOperator step) {
    if (!order.contains(step)) {
      steps.stream()
          .filter(source -> portsFed(source, step).findAny().isPresent())
          .sorted(Comparator.comparing(source -> shouldStream(source, step)))
          .forEachOrdered(this::schedule);
      order.add(step);
    }
  }

  private boolean shouldStream(StepOperator source, StepOperator step) {
    return followsJoin(source) && portsFed(source, step).anyMatch(step.kernel()::streams);
  }

  private boolean followsJoin(StepOperator step) {
    return step.getConf().ports() > 1
        || step.getConf().keepsItsRows()
            && steps.stream()
                .anyMatch(source -> portsFed(source, step).count() > 0 && followsJoin(source));
  }

  private IntStream portsFed(StepOperator source, StepOperator step) {
    int number = steps.indexOf(step) + 1;
    return source.feeds().stream().filter(port -> port.step() == number).mapToInt(Port::index);
  }

  /** Begins a cell, with no rows at any port. */
  void start() {
    Arrays.setAll(runs, step -> new StepRun(steps.get(step), workspace));
    for (StepOperator step : steps) {
      step.feeds().forEach(port -> runs[port.step() - 1].expectSource(port.index()));
    }
  }

  /** Gives a port rows from the shuffle. */
  void add(Port port, Rows rows) {
    runs[port.step() - 1].add(port.index(), rows);
  }

  /** Gives a port rows that have just been made. */
  void deliver(Port port, Chunk rows) throws HiveException {
    StepRun run = runs[port.step() - 1];
    if (run == null) {
      throw new HiveException("Braid fault: rows reached " + port + " after it had run");
    }
    run.deliver(port.index(), rows);
  }

  void finish() throws HiveException {
    for (StepOperator step : order) {
      int index = steps.indexOf(step);
      StepRun run = runs[index];
      runs[index] = null;
      run.finish();
      step.feeds().forEach(port -> runs[port.step() - 1].endSource(port.index()));
    }
  }
}
