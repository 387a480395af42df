package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The plan of {@link Leaders}, before a shuffle or after a step. */
public final class LeadersDesc implements Reduction {
  private static final long serialVersionUID = 1L;

  private final ArrayList<TypeInfo> types;
  private final SortOrder order;
  private final RankLimit limit;

  public LeadersDesc(List<TypeInfo> types, SortOrder order, RankLimit limit) {
    this.types = new ArrayList<>(types);
    this.order = order;
    this.limit = limit;
  }

  public int ranks() {
    return limit.ranks;
  }

  @Override
  public List<TypeInfo> inputTypes() {
    return types;
  }

  @Override
  public Pipe open(long memory, Configuration conf, ChunkSink out) {
    return limit.leaders(order, bytes -> bytes <= memory, out);
  }

  public Pipe open(Workspace workspace, ChunkSink out) {
    return limit.leaders(order, workspace.newLease()::tryToHold, out);
  }
}
