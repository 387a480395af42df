package io.hivebraid.engine.mr;

import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.ConditionalTask;
import org.apache.hadoop.hive.ql.exec.SMBMapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.mr.MapRedTask;
import org.apache.hadoop.hive.ql.exec.mr.MapredLocalTask;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ConditionalResolverCommonJoin;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/** One MapReduce job, with the tasks that Hive has put around it to try a map join. */
final class Job {
  final MapRedTask task;

  /** The task that builds the job's hash tables; null if it has none. */
  final MapredLocalTask localTask;

  /** The job, its local task, and any conditional task that holds it, with its alternatives. */
  final Set<Task<?>> members = new LinkedHashSet<>();

  private final boolean conditional;

  /** A job that may be one choice of a conditional task. */
  Job(MapRedTask task, ConditionalTask choice) {
    this.task = task;
    this.conditional = choice != null;
    localTask =
        Tasks.parents(task).stream()
            .filter(MapredLocalTask.class::isInstance)
            .map(MapredLocalTask.class::cast)
            .findFirst()
            .orElse(null);
    members.add(task);
    if (localTask != null) {
      members.add(localTask);
    }
    if (conditional) {
      members.add(choice);
      members.addAll(Tasks.choices(choice));
    }
  }

  /** The jobs under some tasks, each after those that it waits for. */
  static List<Job> under(List<Task<?>> roots) {
    List<Job> jobs = new ArrayList<>();
    Set<Task<?>> choices = new HashSet<>();
    for (Task<?> task : Tasks.inOrder(roots)) {
      if (task instanceof ConditionalTask) {
        ConditionalTask choice = (ConditionalTask) task;
        choices.addAll(Tasks.choices(choice));
        if (choice.getResolverCtx()
            instanceof ConditionalResolverCommonJoin.ConditionalResolverCommonJoinCtx) {
          Task<?> join =
              ((ConditionalResolverCommonJoin.ConditionalResolverCommonJoinCtx)
                      choice.getResolverCtx())
                  .getCommonJoinTask();
          jobs.add(new Job((MapRedTask) join, choice));
        }
      } else if (task instanceof MapRedTask && !choices.contains(task)) {
        jobs.add(new Job((MapRedTask) task, null));
      }
    }
    return jobs;
  }

  String name() {
    return task.getId();
  }

  MapWork map() {
    return task.getWork().getMapWork();
  }

  /** Null if the job only maps. */
  ReduceWork reduce() {
    return task.getWork().getReduceWork();
  }

  List<BaseWork> works() {
    return reduce() == null ? Arrays.asList(map()) : Arrays.asList(map(), reduce());
  }

  /** Whether Hive runs a map join in its place if the inputs turn out to be small. */
  boolean isConditional() {
    return conditional;
  }

  /** Whether Hive has vectorized one of the map joins that it may run in the job's place. */
  boolean mayRunOnVectors(Modes modes) {
    return members.stream()
        .filter(member -> member != task && member instanceof MapRedTask)
        .anyMatch(
            member ->
                modes.isVectorized(
                    ((MapRedTask) member).getWork().getMapWork().getAnyRootOperator()));
  }

  /** The tasks that wait for the job. */
  Set<Task<?>> successors() {
    return Tasks.outside(members, Tasks::children);
  }

  /** Why the job has to stay as it is; null if it need not. */
  String obstacle() {
    MapredLocalWork tables = map().getMapRedLocalWork();
    if (map().getClass() != MapWork.class || map().getDummyTableScan()) {
      return "it reads no ordinary table";
    } else if (map().isUseBucketizedHiveInputFormat()
        || map().isInputFormatSorted()
        || map().getSamplingType() != 0
        || map().getNumMapTasks() != null
        || tables != null && tables.getInputFileChangeSensitive()
        || Operators.of(map()).stream().anyMatch(SMBMapJoinOperator.class::isInstance)) {
      return "its map side relies on buckets or on an order";
    } else if (tables != null
        && (localTask == null
            || !tables.getAliasToWork().isEmpty()
            || !localTask.getWork().getAliasToWork().values().stream()
                .allMatch(Operators::readsTable))) {
      return "its map join reads an intermediate result or builds its own hash table";
    }
    return null;
  }
}
