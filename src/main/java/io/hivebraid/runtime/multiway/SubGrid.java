package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Hashes;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * A finer grid over one cell that is too large for memory. Each input is written once, in one part
 * for each combination of its own attributes; sub-cells that differ only in the others read the
 * same part.
 */
final class SubGrid {
  /** Work on the inputs of one sub-cell. */
  interface CellWork {
    void run(List<Rows> inputs) throws HiveException;
  }

  /** Bounds the open files and their buffers. A sub-cell that is still too large is cut again. */
  private static final int MOST_CELLS = 32;

  /** Aiming below the budget lets sub-cells of uneven size fit. */
  private static final double FILL = 0.8;

  private final JoinKeys keys;
  private final Workspace workspace;
  private final int seed;
  private final int[] shares;
  private int cells = 1;

  /**
   * Chooses the shares.
   *
   * @param needs the memory that each input would take
   * @param depth 1 for a cell of the shuffle, 2 for one of its sub-cells, and so on
   */
  SubGrid(JoinKeys keys, long[] needs, Workspace workspace, int depth) {
    this.keys = keys;
    this.workspace = workspace;
    seed = GridRouter.SEED * (depth + 1);
    shares = new int[keys.attributes()];
    Arrays.fill(shares, 1);
    double[] left = Arrays.stream(needs).asDoubleStream().toArray();
    while (cells < MOST_CELLS && Arrays.stream(left).sum() > workspace.stepBudget() * FILL) {
      int attribute = widestAttribute(left);
      shares[attribute] *= 2;
      cells *= 2;
      for (int input : keys.inputsWith(attribute)) {
        left[input] /= 2;
      }
    }
  }

  /** The attribute whose inputs take the most memory, so that halving it saves the most. */
  private int widestAttribute(double[] needs) {
    int widest = 0;
    double most = 0;
    for (int attribute = 0; attribute < shares.length; attribute++) {
      double need = Arrays.stream(keys.inputsWith(attribute)).mapToDouble(i -> needs[i]).sum();
      if (need > most) {
        widest = attribute;
        most = need;
      }
    }
    return widest;
  }

  void forEachCell(List<Rows> inputs, CellWork work) throws HiveException {
    RowStore[][] parts = new RowStore[inputs.size()][];
    for (int input = 0; input < parts.length; input++) {
      parts[input] = partCount(input) == 1 ? new RowStore[0] : cut(input, inputs.get(input));
    }
    for (int cell = 0; cell < cells; cell++) {
      List<Rows> cellInputs = new ArrayList<>();
      for (int input = 0; input < parts.length; input++) {
        cellInputs.add(
            parts[input].length == 0 ? inputs.get(input) : parts[input][partOf(input, cell)]);
      }
      work.run(cellInputs);
    }
    for (RowStore[] ofInput : parts) {
      for (RowStore part : ofInput) {
        part.close();
      }
    }
  }

  private int partCount(int input) {
    return Arrays.stream(keys.attributesOf(input)).map(a -> shares[a]).reduce(1, (a, b) -> a * b);
  }

  private int partOf(int input, int cell) {
    int part = 0;
    int rest = cell;
    for (int attribute = 0; attribute < shares.length; attribute++) {
      if (keys.has(input, attribute)) {
        part = part * shares[attribute] + rest % shares[attribute];
      }
      rest /= shares[attribute];
    }
    return part;
  }

  private RowStore[] cut(int input, Rows rows) throws HiveException {
    RowStore[] parts = new RowStore[partCount(input)];
    Arrays.setAll(parts, part -> workspace.newStore());
    rows.forEach(
        chunk -> {
          Buckets buckets = new Buckets(partsOf(input, chunk), parts.length);
          for (int part = 0; part < parts.length; part++) {
            chunk.emit(buckets.rows(), buckets.start(part), buckets.size(part), parts[part]);
          }
        });
    for (RowStore part : parts) {
      part.seal();
    }
    return parts;
  }

  private int[] partsOf(int input, Chunk rows) {
    int[] parts = new int[rows.size()];
    for (int attribute : keys.attributesOf(input)) {
      int share = shares[attribute];
      if (share > 1) {
        int[] places =
            Hashes.buckets(rows, keys.columns(input, attribute), seed + attribute, share);
        for (int row = 0; row < parts.length; row++) {
          parts[row] = parts[row] * share + places[row];
        }
      }
    }
    return parts;
  }
}
