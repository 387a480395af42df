package io.hivebraid.physical;

import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** One or more steps that run in one reducer, behind one cell shuffle. */
public final class Fusion {
  private final List<Step> steps;
  private final List<Stage> stages = new ArrayList<>();
  private final List<MuxInput> inputs = new ArrayList<>();
  private final Parallelism parallelism;

  /** A fusion that has no size yet, in which each input from another vertex has its own stream. */
  public Fusion(List<Step> steps) {
    this(steps, null, null);
  }

  private Fusion(List<Step> unordered, List<MuxInput> streams, Parallelism parallelism) {
    steps = new ArrayList<>(unordered);
    steps.sort(Comparator.comparingInt(step -> step.stage().number()));
    steps.forEach(step -> stages.addAll(step.operation().stages()));
    this.parallelism = parallelism;
    if (streams != null) {
      inputs.addAll(streams);
      return;
    }
    for (Step step : steps) {
      step.inputs().stream()
          .filter(input -> !isInternal(input))
          .forEach(input -> inputs.add(MuxInput.of(input, step)));
    }
  }

  /** The same steps, fed by other streams. */
  public Fusion withInputs(List<MuxInput> streams) {
    return new Fusion(steps, streams, parallelism);
  }

  public Fusion with(Parallelism size) {
    return new Fusion(steps, inputs, size);
  }

  /** A new fusion of these steps, each rewritten; or this one if none changes. */
  public Fusion withSteps(UnaryOperator<Step> rewrite) {
    List<Step> rewritten = steps.stream().map(rewrite).collect(Collectors.toList());
    return rewritten.equals(steps) ? this : new Fusion(rewritten);
  }

  /** In running order. */
  public List<Step> steps() {
    return Collections.unmodifiableList(steps);
  }

  /** The stages of Hive's plan that it replaces. */
  public List<Stage> stages() {
    return Collections.unmodifiableList(stages);
  }

  public Step stepOf(Stage stage) {
    return steps.stream().filter(step -> step.operation().stages().contains(stage)).findAny().get();
  }

  /** The name of the vertex that runs it. */
  public String vertex() {
    return stages.get(0).vertex();
  }

  /** Whether a stage would run in its vertex. On MapReduce that is a job, and includes scans. */
  public boolean hosts(Stage stage) {
    return stages.stream().anyMatch(own -> own.vertex().equals(stage.vertex()));
  }

  /** Whether it replicates rows over a grid, for a multiway join. */
  public boolean isGrid() {
    return steps.get(0).partitioning().grid() != null;
  }

  /** Null unless a vertex of its own comes between the senders and the fusion's. */
  public TwoRounds twoRounds() {
    Operation first = steps.get(0).operation();
    return first instanceof TwoRounds ? (TwoRounds) first : null;
  }

  /** The name of the vertex to which the senders' rows go. */
  public String firstVertex() {
    return twoRounds() == null ? vertex() : vertex() + " parts";
  }

  /** The streams that come through the shuffle. */
  public List<MuxInput> inputs() {
    return Collections.unmodifiableList(inputs);
  }

  /** The readers of those streams. */
  public List<StepInput> shuffledInputs() {
    return inputs.stream().flatMap(input -> input.readers().stream()).collect(Collectors.toList());
  }

  /** The inputs that go from one step to another, within a cell. */
  public List<StepInput> internalInputs() {
    return steps.stream()
        .flatMap(step -> step.inputs().stream())
        .filter(this::isInternal)
        .collect(Collectors.toList());
  }

  public boolean isInternal(StepInput input) {
    return stages.contains(input.shuffle().from());
  }

  /** That of its own vertex, where another is the first. */
  public Parallelism lastParallelism() {
    return twoRounds() == null ? parallelism : twoRounds().secondSize(parallelism);
  }

  /** That of its first vertex; null until it is sized. */
  public Parallelism parallelism() {
    return parallelism;
  }
}
