package io.hivebraid.explain;

import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/** Carries the report through EXPLAIN, as a stage of its own. It never runs. */
public final class ReportTask extends Task<Report> {
  private static final long serialVersionUID = 1L;

  public ReportTask(Report report) {
    setId("Braid");
    setWork(report);
  }

  @Override
  public int execute() {
    throw new IllegalStateException("A report is only explained");
  }

  @Override
  public StageType getType() {
    return StageType.EXPLAIN;
  }

  @Override
  public String getName() {
    return "BRAID";
  }
}
