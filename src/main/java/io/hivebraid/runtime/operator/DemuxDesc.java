package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.step.StepDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;

/** The plan of a Demux. */
@Explain(
    displayName = "Demux Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class DemuxDesc extends AbstractOperatorDesc {
  private static final long serialVersionUID = 1L;

  private final ArrayList<ShuffleInput> inputs;
  private final ArrayList<StepDesc> steps;
  private final Cells cells;
  private final long memory;

  /**
   * A Demux, whose children are to be its steps, in this order.
   *
   * @param memory the user's setting, or 0
   */
  public DemuxDesc(List<ShuffleInput> inputs, List<StepDesc> steps, Cells cells, long memory) {
    this.inputs = new ArrayList<>(inputs);
    this.steps = new ArrayList<>(steps);
    this.cells = cells;
    this.memory = memory;
  }

  public List<ShuffleInput> inputs() {
    return inputs;
  }

  long memory() {
    return memory;
  }

  @Explain(
      displayName = "cells",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public int getCells() {
    return cells.count;
  }

  int partitions() {
    return cells.partitions;
  }

  /** The number of keys that have several cells. */
  int hotKeys() {
    return inputs.get(0).router.hotKeys();
  }

  @Explain(
      displayName = "inputs",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public Map<Integer, String> getInputTexts() {
    Map<Integer, String> texts = new TreeMap<>();
    for (ShuffleInput input : inputs) {
      texts.put(input.number, input.source + " by " + input.keyText + " -> " + input.feeds());
    }
    return texts;
  }

  @Explain(
      displayName = "steps",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public Map<Integer, String> getStepTexts() {
    Map<Integer, String> texts = new TreeMap<>();
    steps.forEach(step -> texts.put(step.getNumber(), step.summary()));
    return texts;
  }
}
