package io.hivebraid.runtime.step;

import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.Workspace;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;

/** The plan of a step that only hands a cell's rows to Hive's operators, sorted if they need it. */
@Explain(
    displayName = "Cell Rows Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class CellRowsDesc extends StepDesc {
  private static final long serialVersionUID = 1L;

  private final int[] columns;
  private final String summary;
  private final String whyHivesWindow;

  /** A step whose output is the given columns of its input. */
  public CellRowsDesc(int[] columns, Schema output, String summary, String whyHivesWindow) {
    super(1, output);
    this.columns = columns.clone();
    this.summary = summary;
    this.whyHivesWindow = whyHivesWindow;
  }

  @Override
  public Kernel open(Workspace workspace, Configuration conf) {
    return (StreamingKernel) out -> Pipe.of(rows -> out.accept(rows.project(columns)), () -> {});
  }

  @Override
  public boolean keepsItsRows() {
    return true;
  }

  @Override
  public String summary() {
    return summary;
  }

  @Explain(
      displayName = "window left to Hive",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getWhyHivesWindow() {
    return whyHivesWindow;
  }
}
