package io.hivebraid.cli.bench;

import io.hivebraid.cli.hive.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.tez.common.counters.TaskCounter;
import org.apache.tez.common.counters.TezCounter;
import org.apache.tez.dag.app.DAGAppMaster;
import org.apache.tez.dag.app.dag.Task;
import org.apache.tez.dag.app.dag.TaskAttempt;
import org.apache.tez.dag.app.dag.Vertex;

/**
 * A post-execution hook that notes how long the latest DAG's tasks took, and how even they were.
 */
public final class TaskMeter implements ExecuteWithHookContext {
  /** A shuffle with less than this part of the largest one's rows decides no time. */
  private static final double NOTABLE = 0.1;

  private static volatile Reading latest = new Reading(Double.NaN, Double.NaN, Double.NaN);

  /**
   * The tasks of one run.
   *
   * @param fullest a reducer's rows over the mean of its vertex, at worst
   * @param longest the seconds of the longest task, mappers included
   * @param total the seconds of all tasks
   */
  record Reading(double fullest, double longest, double total) {}

  static void install(Session session) throws SQLException {
    String hooks = "hive.exec.post.hooks";
    session.set(hooks, session.get(hooks) + "," + TaskMeter.class.getName());
  }

  static Reading latest() {
    return latest;
  }

  @Override
  public void run(HookContext context) throws IllegalAccessException {
    if (Utilities.getTezTasks(context.getQueryPlan().getRootTasks()).isEmpty()) {
      return;
    }
    // Tez tells its clients only of whole vertices, but its application master is in this JVM.
    Object client =
        FieldUtils.readField(
            SessionState.get().getTezSession().getSession(), "frameworkClient", true);
    DAGAppMaster master = (DAGAppMaster) FieldUtils.readField(client, "dagAppMaster", true);
    List<LongSummaryStatistics> vertices = new ArrayList<>();
    LongSummaryStatistics millis = new LongSummaryStatistics();
    for (Vertex vertex : master.getContext().getCurrentDAG().getVertices().values()) {
      vertices.add(
          vertex.getTasks().values().stream().mapToLong(TaskMeter::rows).summaryStatistics());
      for (Task task : vertex.getTasks().values()) {
        TaskAttempt attempt = task.getSuccessfulAttempt();
        millis.accept(attempt.getFinishTime() - attempt.getLaunchTime());
      }
    }
    long largest = vertices.stream().mapToLong(LongSummaryStatistics::getSum).max().orElse(0);
    double fullest =
        vertices.stream()
            .filter(rows -> rows.getSum() > NOTABLE * largest)
            .mapToDouble(rows -> rows.getMax() / rows.getAverage())
            .max()
            .orElse(Double.NaN);
    latest = new Reading(fullest, millis.getMax() / 1e3, millis.getSum() / 1e3);
  }

  /** To Tez, a record of a cell shuffle is a whole block. */
  private static long rows(Task task) {
    TezCounter onCells = task.getCounters().getGroup("HIVE").findCounter("BRAID_CELL_ROWS", false);
    return onCells == null
        ? task.getCounters().findCounter(TaskCounter.REDUCE_INPUT_RECORDS).getValue()
        : onCells.getValue();
  }
}
