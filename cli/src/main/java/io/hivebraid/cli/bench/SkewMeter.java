package io.hivebraid.cli.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Collectors;
import org.apache.tez.common.counters.TaskCounter;
import org.apache.tez.common.counters.TezCounters;
import org.apache.tez.dag.history.DAGHistoryEvent;
import org.apache.tez.dag.history.events.TaskAttemptFinishedEvent;
import org.apache.tez.dag.history.logging.HistoryLoggingService;

/**
 * Takes the place of Tez's history log, to hear of each task. The embedded Tez runs in this JVM.
 */
public final class SkewMeter extends HistoryLoggingService {
  /** A shuffle with less than this part of the largest one's rows decides no time. */
  private static final double NOTABLE = 0.1;

  private static final List<Task> FINISHED = new ArrayList<>();

  private record Task(String vertex, long rows, long millis) {}

  /**
   * How evenly one run was spread.
   *
   * @param fullest a reducer's rows over the mean of its vertex, at worst
   * @param longest the seconds of the longest task, mappers included
   */
  record Reading(double fullest, double longest) {}

  /** Called by Tez. */
  public SkewMeter() {
    super(SkewMeter.class.getName());
  }

  @Override
  public void handle(DAGHistoryEvent event) {
    if (event.getHistoryEvent() instanceof TaskAttemptFinishedEvent task) {
      String vertex = task.getTaskAttemptID().getVertexID().toString();
      synchronized (FINISHED) {
        FINISHED.add(
            new Task(vertex, rows(task.getCounters()), task.getFinishTime() - task.getStartTime()));
      }
    }
  }

  /** To Tez, a record of a cell shuffle is a whole block. */
  private static long rows(TezCounters counters) {
    if (counters == null) {
      return 0;
    }
    var onCells = counters.getGroup("HIVE").findCounter("BRAID_CELL_ROWS", false);
    return (onCells == null ? counters.findCounter(TaskCounter.REDUCE_INPUT_RECORDS) : onCells)
        .getValue();
  }

  /** For the tasks that have finished since the last call. */
  static Reading take() {
    List<Task> tasks;
    synchronized (FINISHED) {
      tasks = List.copyOf(FINISHED);
      FINISHED.clear();
    }
    var vertices =
        tasks.stream()
            .collect(Collectors.groupingBy(Task::vertex, Collectors.summarizingLong(Task::rows)))
            .values();
    long largest = vertices.stream().mapToLong(LongSummaryStatistics::getSum).max().orElse(0);
    return new Reading(
        vertices.stream()
            .filter(rows -> rows.getSum() > NOTABLE * largest)
            .mapToDouble(rows -> rows.getMax() / rows.getAverage())
            .max()
            .orElse(Double.NaN),
        tasks.stream().mapToLong(Task::millis).max().orElse(0) / 1e3);
  }
}
