package io.hivebraid.runtime.step;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Puts a step's output in the order that Hive's shuffle would give it.
 *
 * <p>There, a key's NULL order also holds for the NULLs inside a struct, array or map. A column
 * holds such NULLs as the least values, so where they must be the greatest, the rows are sorted by
 * an extra column that has the key encoded that way.
 */
public final class OutputSort {
  private final Workspace workspace;
  private final SortOrder order;
  private final RankLimit limit;
  private final int[] ownColumns;
  private final List<Integer> recoded = new ArrayList<>();
  private final Codec[] codecs;

  /**
   * A sort of rows with the given types.
   *
   * @param order null if the rows may stay as they come
   * @param limit which of the sorted rows are wanted; null if all
   */
  public OutputSort(Workspace workspace, List<TypeInfo> types, SortOrder order, RankLimit limit)
      throws HiveException {
    this.workspace = workspace;
    this.limit = limit;
    codecs = Codec.of(types);
    ownColumns = IntStream.range(0, types.size()).toArray();
    int[] keys = order == null ? new int[0] : order.columns.clone();
    for (int i = 0; i < keys.length; i++) {
      boolean nested = !(types.get(keys[i]) instanceof PrimitiveTypeInfo);
      if (nested && order.descending[i] == order.nullsFirst[i]) {
        recoded.add(keys[i]);
        keys[i] = types.size() + recoded.size() - 1;
      }
    }
    this.order = order == null || keys.length == 0 && limit == null ? null : order.on(keys);
  }

  /** Starts on a cell. */
  public Pipe open(ChunkSink out) {
    if (order == null) {
      return Pipe.of(out, () -> {});
    }
    Sorter sorter = new Sorter(workspace, order, limit);
    ChunkSink unsorted = rows -> sorter.accept(withKeys(rows));

    Pipe leaders =
        limit != null && limit.allowsLeaders()
            ? limit.leaders(order, workspace.newLease()::tryToHold, unsorted)
            : Pipe.of(unsorted, () -> {});
    return Pipe.of(
        leaders,
        () -> {
          leaders.finish();
          sorter.sorted().drainTo(rows -> out.accept(rows.project(ownColumns)));
        });
  }

  private Chunk withKeys(Chunk rows) throws HiveException {
    Chunk extended = rows;
    for (int column : recoded) {
      extended = extended.with(codecs[column].withInnerNullsLast(rows.column(column)));
    }
    return extended;
  }
}
