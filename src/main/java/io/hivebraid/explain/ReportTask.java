package io.hivebraid.explain;

import io.hivebraid.compat.DriverShim;
import io.hivebraid.hook.OperationLog;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/** Carries the report through EXPLAIN, as a stage of its own. If it runs, it logs the report. */
public final class ReportTask {
  private ReportTask() {}

  public static Task<Report> of(Report report) {
    Task<Report> task =
        DriverShim.CURRENT.newTask(
            "BRAID",
            StageType.EXPLAIN,
            (query, failure) -> {
              OperationLog.print(report.line());
              return 0;
            });
    task.setId("Braid");
    task.setWork(report);
    return task;
  }
}
