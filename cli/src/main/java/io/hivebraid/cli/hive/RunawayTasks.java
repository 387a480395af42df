package io.hivebraid.cli.hive;

import java.time.Duration;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.stream.Stream;

/**
 * Ends tasks that outlive their query's time limit. Hive's operators ignore a cancellation within a
 * key group, and MapReduce's always do; a cluster would kill their process.
 */
final class RunawayTasks implements AutoCloseable {
  private static final long GRACE_MILLIS = 2000;
  private static final Set<String> TASK_CLASSES =
      Set.of(
          "org.apache.hadoop.hive.ql.exec.tez.TezProcessor",
          "org.apache.hadoop.mapred.MapTask",
          "org.apache.hadoop.mapred.ReduceTask");

  private final Timer timer = new Timer(true);

  /** Stops the tasks that are running shortly after {@code limit}, unless closed by then. */
  RunawayTasks(Duration limit) {
    TimerTask stop =
        new TimerTask() {
          @Override
          public void run() {
            stopAll();
          }
        };
    timer.schedule(stop, limit.toMillis() + GRACE_MILLIS, GRACE_MILLIS);
  }

  /** Java 20 and later cannot stop a thread, so there a task runs to its end. */
  @SuppressWarnings({"deprecation", "removal"})
  static void stopAll() {
    Thread.getAllStackTraces()
        .forEach(
            (thread, stack) -> {
              if (Runtime.version().feature() < 20
                  && Stream.of(stack).anyMatch(f -> TASK_CLASSES.contains(f.getClassName()))) {
                thread.stop();
              }
            });
  }

  @Override
  public void close() {
    timer.cancel();
  }
}
