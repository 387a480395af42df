package io.hivebraid.runtime.aggregate;

import com.google.common.primitives.Ints;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.step.Reduction;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Sends a row once for each set of DISTINCT arguments, with NULL for the other calls' arguments.
 * Routing by all of them then brings together the equal values of each. Part of the plan.
 */
public final class DistinctCopies implements Reduction {
  private static final long serialVersionUID = 1L;

  /** In place of a copy's number, for a column that all copies keep. */
  public static final int ALL = -1;

  private final ArrayList<TypeInfo> types;
  private final int[] copyOf;

  /** Copies are numbered from 0, and each column is kept by one of them or by {@link #ALL}. */
  public DistinctCopies(List<TypeInfo> types, int[] copyOf) {
    this.types = new ArrayList<>(types);
    this.copyOf = copyOf.clone();
  }

  @Override
  public List<TypeInfo> inputTypes() {
    return types;
  }

  @Override
  public Pipe open(long memory, Configuration conf, ChunkSink out) {
    int last = Ints.max(copyOf);
    return Pipe.of(
        rows -> {
          for (int copy = 0; copy <= last; copy++) {
            Column[] columns = new Column[copyOf.length];
            for (int i = 0; i < columns.length; i++) {
              boolean keeps = copyOf[i] == ALL || copyOf[i] == copy;
              columns[i] = keeps ? rows.column(i) : rows.column(i).nulls(rows.size());
            }
            out.accept(new Chunk(columns, rows.size()));
          }
        },
        () -> {});
  }
}
