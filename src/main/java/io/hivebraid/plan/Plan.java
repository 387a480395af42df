package io.hivebraid.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Operator;

/**
 * Hive's physical plan as a graph of stages, whatever the engine. An engine's reader fills it in;
 * the rules only read it.
 */
public final class Plan {
  private final List<Stage> stages = new ArrayList<>();
  private final List<Shuffle> shuffles = new ArrayList<>();
  private final List<SideEdge> sideEdges = new ArrayList<>();
  private final Map<Operator<?>, Stage> owners = new IdentityHashMap<>();
  private final EngineTraits engine;
  private final Modes modes;
  private final boolean asksForOrder;
  private boolean isCopied;

  /**
   * An empty plan.
   *
   * @param asksForOrder whether the query may sort or distribute rows explicitly
   */
  public Plan(EngineTraits engine, Modes modes, boolean asksForOrder) {
    this.engine = engine;
    this.modes = modes;
    this.asksForOrder = asksForOrder;
  }

  Plan emptyCopy() {
    Plan copy = new Plan(engine, modes, asksForOrder);
    copy.isCopied = isCopied;
    return copy;
  }

  /** Adds a stage. Producers must come before their consumers. */
  public void add(Stage stage) {
    stage.number = stages.size();
    stages.add(stage);
    stage.operators().forEach(operator -> owners.put(operator, stage));
  }

  public void add(Shuffle shuffle) {
    shuffles.add(shuffle);
    shuffle.from().outputs.add(shuffle);
    shuffle.to().inputs.add(shuffle);
  }

  public void add(SideEdge edge) {
    sideEdges.add(edge);
  }

  /** All stages, each after those that shuffle rows to it. */
  public List<Stage> stages() {
    return Collections.unmodifiableList(stages);
  }

  public List<Shuffle> shuffles() {
    return Collections.unmodifiableList(shuffles);
  }

  public List<SideEdge> sideEdges() {
    return Collections.unmodifiableList(sideEdges);
  }

  /** The stage that runs an operator; null for one that is not Hive's. */
  public Stage stageOf(Operator<?> operator) {
    return owners.get(operator);
  }

  public EngineTraits engine() {
    return engine;
  }

  public Modes modes() {
    return modes;
  }

  /**
   * Whether rows come to some stages in an earlier job's file, which has only what Hive shuffles.
   */
  public boolean passesFile(Shuffle shuffle, Collection<Stage> fused) {
    return engine.materializesBetweenStages()
        && fused.stream().noneMatch(stage -> stage.vertex().equals(shuffle.from().vertex()));
  }

  /** Notes that Hive has copied operators. A copy forgets that a later sort was folded into it. */
  public void markCopied() {
    isCopied = true;
  }

  /** Whether the statement sorts or distributes rows, other than within a window. */
  public boolean asksForOrder() {
    return asksForOrder;
  }

  /** Whether Hive may have folded a later ORDER BY or SORT BY into a shuffle, and dropped that. */
  public boolean mayStandForSort(Shuffle shuffle) {
    return asksForOrder && (isCopied || shuffle.desc().isDeduplicated());
  }
}
