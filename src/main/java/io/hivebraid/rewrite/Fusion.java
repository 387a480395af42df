package io.hivebraid.rewrite;

import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;

/**
 * Stages that run as one, behind one cell shuffle. It describes the rewrite and changes nothing.
 */
public final class Fusion {
  private final List<Stage> stages;
  private final List<FusedStep> steps;
  private final List<CellInput> inputs;
  private int reducers = 1;
  private int cells = 1;
  private OptionalDouble saving = OptionalDouble.empty();

  /**
   * A fusion.
   *
   * @param stages the stages that it replaces
   * @param steps in running order
   * @param inputs the feeds that come through the shuffle; the others stay within a cell
   */
  public Fusion(List<Stage> stages, List<FusedStep> steps, List<CellInput> inputs) {
    this.stages = Collections.unmodifiableList(new ArrayList<>(stages));
    this.steps = Collections.unmodifiableList(new ArrayList<>(steps));
    this.inputs = Collections.unmodifiableList(new ArrayList<>(inputs));
  }

  /** Fusions between which no rows pass, as one that has not been sized. */
  public static Fusion sideBySide(List<Fusion> fusions) {
    List<Stage> stages = new ArrayList<>();
    List<FusedStep> steps = new ArrayList<>();
    List<CellInput> inputs = new ArrayList<>();
    for (Fusion fusion : fusions) {
      stages.addAll(fusion.stages);
      steps.addAll(fusion.steps);
      inputs.addAll(fusion.inputs);
    }
    return new Fusion(stages, steps, inputs);
  }

  /** Whether a stage would run in its vertex. On MapReduce that is a job, and includes scans. */
  public boolean hosts(Stage stage) {
    return stages.stream().anyMatch(own -> own.vertex().equals(stage.vertex()));
  }

  public List<Stage> stages() {
    return stages;
  }

  /** The name of the vertex that runs it. */
  public String vertex() {
    return stages.get(0).vertex();
  }

  public List<FusedStep> steps() {
    return steps;
  }

  public List<CellInput> inputs() {
    return inputs;
  }

  /** The feeds that come through the shuffle. */
  public List<Feed> shuffledFeeds() {
    return inputs.stream().flatMap(input -> input.readers().stream()).collect(Collectors.toList());
  }

  /** The feeds from one fused step to another. */
  public List<Feed> internalFeeds() {
    List<Feed> feeds =
        steps.stream().flatMap(step -> step.feeds().stream()).collect(Collectors.toList());
    feeds.removeAll(shuffledFeeds());
    return feeds;
  }

  /** The operators that move here from a stage that stays: map joins postponed past the shuffle. */
  public Set<Operator<?>> postponed() {
    Set<Operator<?>> moved = new HashSet<>();
    for (FusedStep step : steps) {
      if (!step.replacesAnchor() && Operators.parent(step.anchor()) != null) {
        moved.addAll(Operators.tree(step.anchor()));
      }
    }
    return moved;
  }

  /** Sets the number of reduce tasks and of cells. */
  public void size(int reducerCount, int cellCount) {
    reducers = reducerCount;
    cells = cellCount;
  }

  /** The seconds that it is estimated to save, if its pass has priced a plan of its own. */
  public OptionalDouble saving() {
    return saving;
  }

  public void expectSaving(double seconds) {
    saving = OptionalDouble.of(seconds);
  }

  public int reducers() {
    return reducers;
  }

  public int cells() {
    return cells;
  }
}
