package io.hivebraid.explain;

import io.hivebraid.hook.OperationLog;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/** Carries the report through EXPLAIN, as a stage of its own. If it runs, it logs the report. */
public final class ReportTask extends Task<Report> {
  private static final long serialVersionUID = 1L;

  public ReportTask(Report report) {
    setId("Braid");
    setWork(report);
  }

  @Override
  public int execute() {
    OperationLog.print(work.line());
    return 0;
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
