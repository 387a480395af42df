package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.Timers;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.IConfigureJobConf;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;

/**
 * Buffers the rows of one input, routes them to cells, and sends each cell's share as blocks.
 *
 * <p>With one reader, it stands below that reader's projection. With several, each has a {@link
 * MuxReaderOperator}, and the Mux is the last child of the operator that they all descend from. It
 * is then called once every reader has seen a row or batch.
 */
public final class MuxOperator extends BraidOperator<MuxDesc>
    implements ChunkTaker, IConfigureJobConf {
  private static final long serialVersionUID = 1L;

  /** Enough for full blocks. More would only push the buffer out of the processor's cache. */
  private static final long BYTES_PER_CELL = 32 << 10;

  private static final long LARGEST_BUFFER = 256 << 20;

  /** Where rows enter: the buffer, unless they are reduced first. */
  private transient RowBuffer entry;

  private transient Pipe reduction;
  private transient RowBuffer buffer;
  private transient Pipe router;
  private transient ReducerLoads loads;
  private transient ColumnReader columnReader;
  private transient SharedRows shared;
  private transient CellRecords records;
  private transient Timers timers;
  private transient long blocks;
  private transient long bytes;

  /** For Kryo. */
  MuxOperator() {}

  public MuxOperator(CompilationOpContext context, MuxDesc desc) {
    super(context, desc);
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    numRows = 0;
    timers = new Timers();
    blocks = 0;
    bytes = 0;
    records = new CellRecords(hconf);
    List<TypeInfo> types = new ArrayList<>(conf.sent());
    if (conf.input().isShared()) {
      types.add(TypeInfoFactory.longTypeInfo);
    }
    // Routing takes a hash and two row numbers for each copy of a row, and columns grow ahead.
    long budget = Math.min(memory(conf.memory()) / 4 / conf.siblings(), LARGEST_BUFFER);
    long mostRows = budget / (2L * Long.BYTES * conf.input().router.replication());
    long mostBytes = Math.min(budget, BYTES_PER_CELL * conf.getCells());
    loads = new ReducerLoads(conf.partitions());
    router = conf.input().router.open(conf.getCells(), this::send);
    buffer = new RowBuffer(types, (int) mostRows, mostBytes, this::route);
    entry = buffer;
    if (conf.reduction() != null) {
      reduction =
          conf.reduction()
              .open(
                  Math.min(memory(conf.memory()) / 2 / conf.siblings(), LARGEST_BUFFER),
                  hconf,
                  buffer::add);
      entry = new RowBuffer(conf.types(), Chunk.ROWS, Chunk.BYTES, reduction);
    }
    shared = conf.input().isShared() ? new SharedRows(buffer, conf.types().size()) : null;
    columnReader =
        shared == null && conf.stepColumns() == null
            ? new ColumnReader(conf, inputObjInspectors[0])
            : null;
  }

  /** Hive starts no task for an empty table, unless it is told that one has a row to give. */
  @Override
  public void configureJobConf(JobConf job) {
    if (conf.hasGrandTotal()) {
      job.setBoolean(Utilities.ENSURE_OPERATORS_EXECUTED, true);
    }
  }

  SharedRows sharedRows() {
    return shared;
  }

  @Override
  public void takeChunk(Chunk rows) throws HiveException {
    entry.add(rows.project(conf.stepColumns()));
  }

  /** Directly below a step it gets chunks, and ignores what the step forwards to its siblings. */
  @Override
  public void process(Object row, int tag) throws HiveException {
    if (shared != null) {
      shared.commit();
    } else if (columnReader != null) {
      columnReader.addAll(row, entry);
    }
  }

  private void route(Chunk rows) throws HiveException {
    long start = System.nanoTime();
    router.accept(rows);
    timers.add(Timers.Phase.PACK, start);
  }

  @SuppressWarnings("unchecked") // Hive's field is raw.
  private OutputCollector<Object, Object> collector() {
    return out;
  }

  private void send(Chunk rows, Buckets cells) throws HiveException {
    for (int next = 0; next < cells.count(); next++) {
      int cell = next;
      loads.add(cell, cells.size(cell));
      rows.emit(
          cells.rows(),
          cells.start(cell),
          cells.size(cell),
          block -> {
            bytes += records.write(cell, conf.getInputNumber(), block, collector());
            blocks++;
          });
    }
    numRows += cells.rows().length;
    runTimeNumRows += cells.rows().length;
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    if (!abort && buffer != null) {
      if (reduction != null) {
        entry.flush();
        reduction.finish();
      }
      buffer.flush();
      router.finish();
      if (numRows > 0 && conf.partitions() > 1) {
        records.write(0, ReducerLoads.INPUT, loads.toChunk(), collector());
      }
      count(timers);
    }
    count("BRAID_BLOCKS_SENT", blocks);
    count("BRAID_BYTES_SENT", bytes);
    entry = null;
    reduction = null;
    buffer = null;
    router = null;
    shared = null;
    records = null;
    out = null;
  }

  @Override
  public boolean getIsReduceSink() {
    return true;
  }

  @Override
  public String getReduceOutputName() {
    return conf.getOutputName();
  }

  /** MapReduce gives its output collector only to operators that go by the name of Hive's sink. */
  @Override
  public String getName() {
    return getConfiguration() == null ? "CELLMUX" : ReduceSinkOperator.getOperatorName();
  }

  @Override
  public OperatorType getType() {
    return OperatorType.MUX;
  }
}
