package io.hivebraid.runtime.skew;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.Hashes;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.operator.Router;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Sends an ordinary row to the cell that its key hashes to, and a row of a hot key to the cells of
 * one of that key's slices. A row that a NULL keeps from matching anything goes to any one cell.
 */
public final class SpreadRouter implements Router {
  private static final long serialVersionUID = 1L;

  /** Independent of the seed that chooses an ordinary row's cell. */
  private static final int SEED = -4;

  private final HotKeys hot;
  private final int port;
  private final int[] keys;
  private final int[] required;
  private final int[] spreadBy;

  /**
   * A router for one input.
   *
   * @param required the key columns in which NULL matches nothing
   * @param spreadBy the columns that choose a slice, which a retried task must compute alike; null
   *     if it makes all the same rows, in whatever order
   */
  public SpreadRouter(HotKeys hot, int port, int[] keys, int[] required, int[] spreadBy) {
    this.hot = hot;
    this.port = port;
    this.keys = keys.clone();
    this.required = required.clone();
    this.spreadBy = spreadBy == null ? null : spreadBy.clone();
  }

  @Override
  public Pipe open(int cells, Target out) {
    return new Spreading(cells, out);
  }

  @Override
  public int replication() {
    return hot.mostCopies(port);
  }

  @Override
  public int[] splitKeys() {
    return keys;
  }

  @Override
  public int hotKeys() {
    return hot.count();
  }

  /** For EXPLAIN, which must not show a key's value. */
  public String summary() {
    List<String> parts = new ArrayList<>();
    if (hot.count() > 0) {
      parts.add(
          hot.count()
              + (hot.count() == 1 ? " hot key" : " hot keys")
              + (replication() > 1 ? ", copied up to " + replication() + " times" : ""));
    }
    if (required.length > 0) {
      parts.add("NULL keys");
    }
    return String.join("; ", parts);
  }

  private final class Spreading implements Pipe {
    private final int cells;
    private final Target out;
    private final Function<Chunk, int[]> finder = hot.finder(keys);

    /** For each hot key and then for NULL, the cells of each slice. */
    private final int[][][] cellsOf = new int[hot.count() + 1][][];

    private final Dealer dealer;

    Spreading(int cells, Target out) {
      this.cells = cells;
      this.out = out;
      Arrays.setAll(
          cellsOf,
          key ->
              key < hot.count()
                  ? hot.cellsOfSlices(key, port)
                  : IntStream.range(0, cells).mapToObj(c -> new int[] {c}).toArray(int[][]::new));
      int[] slices = Arrays.stream(cellsOf).mapToInt(ofKey -> ofKey.length).toArray();
      dealer = new Dealer(slices, spreadBy == null, this::send);
    }

    @Override
    public void accept(Chunk rows) throws HiveException {
      int[] keyOf = finder.apply(rows);
      for (int index : required) {
        Column column = rows.column(index);
        for (int row = 0; column.hasNulls() && row < keyOf.length; row++) {
          keyOf[row] = column.isNull(row) ? hot.count() : keyOf[row];
        }
      }
      int[] placeOf = Hashes.buckets(rows, keys, 0, cells);
      if (Arrays.stream(keyOf).anyMatch(key -> key != KeyTable.ABSENT)) {
        int[] columns = spreadBy == null ? IntStream.range(0, rows.width()).toArray() : spreadBy;
        dealer.deal(rows, keyOf, Hashes.of(rows, columns, SEED), placeOf);
      }
      send(rows, keyOf, placeOf);
    }

    /** A row's place is its slice if it has a hot key, and else its cell. */
    private void send(Chunk rows, int[] keyOf, int[] placeOf) throws HiveException {
      int count = 0;
      for (int row = 0; row < rows.size(); row++) {
        count += keyOf[row] == KeyTable.ABSENT ? 1 : cellsOf[keyOf[row]][0].length;
      }
      int[] cellOf = new int[count];
      int[] rowOf = new int[count];
      count = 0;
      for (int row = 0; row < rows.size(); row++) {
        if (keyOf[row] == KeyTable.ABSENT) {
          cellOf[count] = placeOf[row];
          rowOf[count++] = row;
        } else if (placeOf[row] != Dealer.HELD) {
          for (int cell : cellsOf[keyOf[row]][placeOf[row]]) {
            cellOf[count] = cell;
            rowOf[count++] = row;
          }
        }
      }
      out.accept(rows, new Buckets(cellOf, rowOf, count, cells));
    }

    @Override
    public void finish() throws HiveException {
      dealer.finish();
    }
  }
}
