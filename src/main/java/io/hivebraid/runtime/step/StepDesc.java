package io.hivebraid.runtime.step;

import io.hivebraid.runtime.codec.BatchView;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.store.Workspace;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;

/**
 * The plan of one fused step. Each subclass is one kind of step, under its own name in EXPLAIN.
 *
 * <p>Plans travel by Kryo: fields hold arrays, {@code ArrayList}s and plain objects, never lambdas
 * or immutable collections.
 */
public abstract class StepDesc extends AbstractOperatorDesc {
  private static final long serialVersionUID = 1L;

  private final int ports;
  private final Schema output;
  private int number;
  private SortOrder order;
  private RankLimit rankLimit;
  private LeadersDesc topRows;
  private VectorizedRowBatchCtx batchLayout;
  private int[] batchPositions;
  private int batchKeys;

  protected StepDesc(int ports, Schema output) {
    this.ports = ports;
    this.output = output;
  }

  /** Makes the step's kernel, once for each task attempt. */
  public abstract Kernel open(Workspace workspace, Configuration conf) throws HiveException;

  /** One line on what the step does, for the Demux's list of steps. */
  public abstract String summary();

  /** Whether it outputs about as many rows as it gets. */
  public boolean keepsItsRows() {
    return false;
  }

  /** The number of inputs. */
  public int ports() {
    return ports;
  }

  public Schema output() {
    return output;
  }

  @Explain(displayName = "outputColumnNames")
  public List<String> getOutputColumnNames() {
    return output.names();
  }

  /** The step's place in its Demux's running order, from 1. */
  @Explain(
      displayName = "step",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public int getNumber() {
    return number;
  }

  public void setNumber(int number) {
    this.number = number;
  }

  /** The order in which the operators that follow need each cell's output; null if none. */
  public SortOrder order() {
    return order;
  }

  public void setOrder(SortOrder order) {
    this.order = order;
  }

  @Explain(
      displayName = "sorted by",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getOrderText() {
    return order == null ? null : order.describe(output.names());
  }

  /** Which of the rows that it sorts are wanted; null if all. */
  public RankLimit rankLimit() {
    return rankLimit;
  }

  public void setRankLimit(RankLimit limit) {
    rankLimit = limit;
  }

  @Explain(
      displayName = "ranks kept",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public Integer getRanksKept() {
    return rankLimit == null ? null : rankLimit.ranks;
  }

  /** Which rows of each cell are output; null if all. */
  public LeadersDesc topRows() {
    return topRows;
  }

  public void setTopRows(LeadersDesc rows) {
    topRows = rows;
  }

  @Explain(
      displayName = "top rows kept",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public Integer getTopRowsKept() {
    return topRows == null ? null : topRows.ranks();
  }

  /**
   * Says that the operators that follow are vectorized, and where they expect each column.
   *
   * @param keys for a window, the number of leading columns that are its sort key; else 0
   */
  public void handOverBatches(VectorizedRowBatchCtx layout, int[] positions, int keys) {
    batchKeys = keys;
    batchLayout = layout;
    batchPositions = positions;
  }

  /** The output as batches; null if the operators that follow take rows. */
  public BatchView newBatchView() throws HiveException {
    return batchLayout == null ? null : new BatchView(output, batchLayout, batchPositions);
  }

  /** The number of leading columns on which the rows of a batch have to agree. */
  public int batchKeys() {
    return batchKeys;
  }

  @Explain(displayName = "vectorized output", displayOnlyOnTrue = true)
  public boolean isVectorizedOutput() {
    return batchLayout != null;
  }
}
