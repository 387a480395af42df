package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.aggregate.PartialAggregateDesc;
import io.hivebraid.runtime.skew.SpreadRouter;
import io.hivebraid.runtime.step.LeadersDesc;
import io.hivebraid.runtime.step.Reduction;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The plan of a Mux. */
@Explain(
    displayName = "Mux Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class MuxDesc extends ColumnSinkDesc {
  private static final long serialVersionUID = 1L;

  private final ShuffleInput input;
  private final ArrayList<TypeInfo> sent;
  private final Reduction reduction;
  private final Cells cells;
  private final long memory;
  private final String outputName;
  private int siblings = 1;
  private MapWork scan;

  /**
   * A Mux.
   *
   * @param sent the types of the columns that it sends
   * @param reduction what it does to its rows first, or null
   * @param memory the user's setting, or 0
   * @param outputName the vertex that runs the Demux
   */
  public MuxDesc(
      ShuffleInput input,
      List<TypeInfo> sent,
      Reduction reduction,
      Cells cells,
      long memory,
      String outputName) {
    super(reduction == null ? sent : reduction.inputTypes());
    this.sent = new ArrayList<>(sent);
    this.reduction = reduction;
    this.input = input;
    this.cells = cells;
    this.memory = memory;
    this.outputName = outputName;
  }

  public ShuffleInput input() {
    return input;
  }

  List<TypeInfo> sent() {
    return sent;
  }

  Reduction reduction() {
    return reduction;
  }

  /** Whether it sends a row even if it gets none. */
  boolean hasGrandTotal() {
    return reduction instanceof PartialAggregateDesc
        && ((PartialAggregateDesc) reduction).hasGrandTotal();
  }

  @Explain(
      displayName = "ranks kept",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public Integer getRanksKept() {
    return reduction instanceof LeadersDesc ? ((LeadersDesc) reduction).ranks() : null;
  }

  @Explain(
      displayName = "partial aggregate",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getPartialText() {
    return reduction instanceof PartialAggregateDesc
        ? ((PartialAggregateDesc) reduction).summary()
        : null;
  }

  long memory() {
    return memory;
  }

  /** Says how many Muxes may share a task's memory. */
  public void setSiblings(int count) {
    siblings = count;
  }

  int siblings() {
    return siblings;
  }

  /** Names the plan that runs this Mux, where a MapReduce job has several. */
  public void setScan(MapWork plan) {
    scan = plan;
  }

  MapWork scan() {
    return scan;
  }

  /** Hive shows the execution mode only of a job as a whole. */
  @Explain(displayName = "vectorized scan", displayOnlyOnTrue = true)
  public boolean isScanVectorized() {
    return scan != null && scan.getVectorMode();
  }

  @Explain(
      displayName = "input",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public int getInputNumber() {
    return input.number;
  }

  @Explain(
      displayName = "keys",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getKeyText() {
    return input.keyText;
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

  @Explain(
      displayName = "spreads",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getSpreadText() {
    return input.router instanceof SpreadRouter ? ((SpreadRouter) input.router).summary() : null;
  }

  @Explain(
      displayName = "feeds",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getFeeds() {
    return input.feeds();
  }

  /** Hive's user-level EXPLAIN follows edges by this name. */
  @Explain(
      displayName = "outputname",
      explainLevels = {Level.USER})
  public String getOutputName() {
    return outputName;
  }
}
