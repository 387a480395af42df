package io.hivebraid.runtime.window;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.step.OutputSort;
import io.hivebraid.runtime.step.StreamingKernel;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Sorts a cell and stores it. Each function then reads it forward from as many places as it needs,
 * so a partition may be larger than memory.
 */
final class WindowKernel implements StreamingKernel {
  private final Workspace workspace;
  private final OutputSort sort;
  private final WindowKeys keys;
  private final List<WindowCall> calls;
  private final Codec[] codecs;
  private final int[] passed;

  WindowKernel(
      Workspace workspace,
      OutputSort sort,
      WindowKeys keys,
      List<WindowCall> calls,
      Codec[] codecs,
      int[] passed) {
    this.workspace = workspace;
    this.sort = sort;
    this.keys = keys;
    this.calls = calls;
    this.codecs = codecs;
    this.passed = passed;
  }

  @Override
  public Pipe open(ChunkSink out) {
    Cell cell = new Cell();
    Pipe sorted = sort.open(cell);
    return Pipe.of(
        sorted,
        () -> {
          sorted.finish();
          cell.evaluate(out);
        });
  }

  private final class Cell implements ChunkSink {
    private final RowStore store = workspace.newStore();
    private Chunk latest;
    private long widestRow;

    @Override
    public void accept(Chunk rows) throws HiveException {
      store.accept(keys.mark(rows, latest));
      latest = rows;
      long widest = rows.widestRow();
      for (WindowCall call : calls) {
        // One wide value may be the result for every row.
        widest += call.column == WindowCall.NO_COLUMN ? 0 : rows.column(call.column).widest();
      }
      widestRow = Math.max(widestRow, widest);
    }

    void evaluate(ChunkSink out) throws HiveException {
      List<WindowFunction> functions = new ArrayList<>();
      for (WindowCall call : calls) {
        functions.add(call.open(store, keys, codecs));
      }
      int step = Chunk.rowsOfWidth(widestRow);
      Rows.Cursor cursor = store.cursor();
      long position = 0;
      for (Chunk chunk = cursor.next(); chunk != null; chunk = cursor.next()) {
        for (int from = 0; from < chunk.size(); from += step) {
          Chunk rows = chunk.range(from, Math.min(step, chunk.size() - from));
          Chunk output = rows.project(passed);
          for (WindowFunction function : functions) {
            output = output.with(function.next(rows, position));
          }
          position += rows.size();
          out.accept(output);
        }
      }
      store.close();
    }
  }
}
