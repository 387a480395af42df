package io.hivebraid.runtime.operator;

import io.hivebraid.compat.Descs;
import io.hivebraid.runtime.codec.BatchView;
import io.hivebraid.runtime.codec.RowView;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.step.OutputSort;
import io.hivebraid.runtime.step.StepDesc;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Runs one fused step, and gives its output to the rest of Hive's plan and to later steps. */
public final class StepOperator extends BraidOperator<StepDesc> {
  private static final long serialVersionUID = 1L;

  private transient Workspace workspace;
  private transient CellRunner runner;
  private transient Kernel kernel;
  private transient OutputSort sort;
  private transient Set<Port> feeds;
  private transient RowView rowView;
  private transient BatchOutput batches;

  /** The children that take chunks as they are. */
  private transient List<ChunkTaker> direct;

  /** The operators on the way to a later step, each after its parent. */
  private transient List<Operator<?>> holders;

  /** For Kryo. */
  StepOperator() {}

  public StepOperator(CompilationOpContext context, StepDesc desc) {
    super(context, desc);
    Schema output = desc.output();
    for (int i = 0; i < output.size(); i++) {
      Descs.columns(getSchema())
          .add(new ColumnInfo(output.names().get(i), output.types().get(i), null, false));
    }
  }

  void workIn(Workspace shared, CellRunner cellRunner) {
    workspace = shared;
    runner = cellRunner;
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    kernel = conf.open(workspace, hconf);
    sort = new OutputSort(workspace, conf.output().types(), conf.order(), conf.rankLimit());
    feeds = new LinkedHashSet<>();
    rowView = new RowView(conf.output());
    BatchView view = conf.newBatchView();
    batches =
        view == null ? null : new BatchOutput(view, conf.batchKeys(), this, this::forwardBatch);
    outputObjInspector = rowView.inspector();
    direct = new ArrayList<>();
    holders = new ArrayList<>();
    for (Operator<?> child : childOperators) {
      findHandovers(child);
      if (child instanceof ChunkTaker && ((ColumnSinkDesc) child.getConf()).stepColumns() != null) {
        direct.add((ChunkTaker) child);
      }
    }
    Collections.reverse(holders);
  }

  /** Whether the operator leads to a later step. A lateral view's join is found twice. */
  private boolean findHandovers(Operator<?> operator) {
    boolean leads = operator instanceof HandoverOperator;
    if (leads) {
      ((HandoverOperator) operator).deliverTo(runner);
      feeds.add(((HandoverOperator) operator).getConf().port());
    }
    for (Operator<?> child : operator.getChildOperators()) {
      leads |= findHandovers(child);
    }
    if (leads && !holders.contains(operator)) {
      holders.add(operator);
    }
    return leads;
  }

  Kernel kernel() {
    return kernel;
  }

  /** The ports of later steps that this one's rows reach. */
  Set<Port> feeds() {
    return feeds;
  }

  /** Takes one cell's output. Finishing it sends on the rows that Hive's operators hold back. */
  Pipe openOutput() {
    Pipe sorted = sort.open(this::output);
    Pipe top =
        conf.topRows() == null ? Pipe.of(sorted, () -> {}) : conf.topRows().open(workspace, sorted);
    return Pipe.of(
        top,
        () -> {
          top.finish();
          sorted.finish();
          endCell();
        });
  }

  private void endCell() throws HiveException {
    if (batches != null) {
      batches.endCell();
    }
    for (Operator<?> holder : holders) {
      HeldRows.release(holder);
    }
  }

  private void output(Chunk rows) throws HiveException {
    workspace.progress();
    for (ChunkTaker child : direct) {
      child.takeChunk(rows);
    }
    if (direct.size() == childOperators.size()) {
      runTimeNumRows += rows.size();
    } else if (batches != null) {
      batches.accept(rows);
    } else {
      for (int row = 0; row < rows.size(); row++) {
        forward(rowView.get(rows, row), outputObjInspector);
      }
    }
  }

  /** A child may filter the batch, so each gets it with all its rows selected again. */
  private void forwardBatch(VectorizedRowBatch batch) throws HiveException {
    int size = batch.size;
    runTimeNumRows += size;
    boolean allDone = true;
    for (int i = 0; i < childOperatorsArray.length; i++) {
      if (!childOperatorsArray[i].getDone()) {
        childOperatorsArray[i].process(batch, childOperatorsTag[i]);
        batch.size = size;
        batch.selectedInUse = false;
        allDone &= childOperatorsArray[i].getDone();
      }
    }
    setDone(allDone);
  }

  @Override
  public void process(Object row, int tag) {
    throw new IllegalStateException("A step takes whole cells from its Demux");
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    for (int i = 0; holders != null && i < holders.size(); i++) {
      HeldRows.dropBuffer(holders.get(i));
    }
    kernel = null;
    sort = null;
    workspace = null;
    runner = null;
  }

  @Override
  public String getName() {
    return "CELLSTEP";
  }
}
