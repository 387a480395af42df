package io.hivebraid.runtime.operator;

import java.util.List;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The plan of what stands in place of a shuffle between two fused steps. */
@Explain(
    displayName = "Cell Handover",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class HandoverDesc extends ColumnSinkDesc {
  private static final long serialVersionUID = 1L;

  private final Port port;

  public HandoverDesc(Port port, List<TypeInfo> types) {
    super(types);
    this.port = port;
  }

  public Port port() {
    return port;
  }

  @Explain(
      displayName = "feeds",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getFeeds() {
    return port.toString();
  }
}
