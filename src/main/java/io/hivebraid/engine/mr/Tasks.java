package io.hivebraid.engine.mr;

import com.google.common.collect.Lists;
import io.hivebraid.engine.UndoLog;
import io.hivebraid.plan.TopologicalOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.ConditionalTask;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.mr.MapredLocalTask;

/** Questions about Hive's graph of tasks, and the one change that Braid makes to it. */
final class Tasks {
  private Tasks() {}

  static List<Task<?>> parents(Task<?> task) {
    return copy(task.getParentTasks());
  }

  static List<Task<?>> children(Task<?> task) {
    return copy(task.getChildTasks());
  }

  /** The children, and the choices of a conditional task. */
  static List<Task<?>> dependents(Task<?> task) {
    return copy(task.getDependentTasks());
  }

  /** The tasks that a conditional task chooses from. A map join is two: its local task and job. */
  static List<Task<?>> choices(ConditionalTask choice) {
    List<Task<?>> choices = copy(choice.getListTasks());
    choice.getListTasks().stream()
        .filter(MapredLocalTask.class::isInstance)
        .forEach(local -> choices.addAll(children(local)));
    return choices;
  }

  /** The neighbours of some tasks, other than themselves. */
  static Set<Task<?>> outside(Set<Task<?>> tasks, Function<Task<?>, List<Task<?>>> neighbours) {
    Set<Task<?>> found = new LinkedHashSet<>();
    tasks.forEach(task -> found.addAll(neighbours.apply(task)));
    found.removeAll(tasks);
    return found;
  }

  /**
   * All tasks, each after those that it waits for.
   *
   * @throws IllegalStateException if one waits for itself
   */
  static List<Task<?>> inOrder(List<Task<?>> roots) {
    return Lists.reverse(
        TopologicalOrder.<Task<?>>of(Lists.reverse(roots), task -> Lists.reverse(dependents(task)))
            .orElseThrow(() -> new IllegalStateException("A task waits for itself")));
  }

  /**
   * Puts one job, after its local tasks, in the place of several tasks.
   *
   * @param replaced includes the job and its local tasks
   */
  static void replace(
      List<Task<?>> roots,
      Set<Task<?>> replaced,
      Task<?> job,
      List<Task<?>> localTasks,
      UndoLog undoLog) {
    Set<Task<?>> parents = outside(replaced, Tasks::parents);
    Set<Task<?>> children = outside(replaced, Tasks::children);
    List<Task<?>> last = Collections.singletonList(job);
    List<Task<?>> first = localTasks.isEmpty() ? last : localTasks;
    for (Task<?> other : inOrder(roots)) {
      if (!replaced.contains(other)) {
        undoLog.set(
            other::getChildTasks,
            other::setChildTasks,
            swap(other.getChildTasks(), replaced, first));
        undoLog.set(
            other::getParentTasks,
            other::setParentTasks,
            swap(other.getParentTasks(), replaced, last));
        // A map join that fails gives these to the common join.
        undoLog.set(
            other::getBackupChildrenTasks,
            other::setBackupChildrenTasks,
            swap(other.getBackupChildrenTasks(), replaced, first));
      }
    }
    localTasks.forEach(local -> link(local, parents, last, undoLog));
    link(job, localTasks.isEmpty() ? parents : localTasks, children, undoLog);

    List<Task<?>> newRoots =
        swap(roots, replaced, parents.isEmpty() ? first : Collections.emptyList());
    undoLog.set(
        () -> copy(roots),
        tasks -> {
          roots.clear();
          roots.addAll(tasks);
        },
        newRoots);
  }

  private static void link(
      Task<?> task, Collection<Task<?>> parents, Collection<Task<?>> children, UndoLog undoLog) {
    undoLog.set(
        task::getParentTasks, task::setParentTasks, parents.isEmpty() ? null : copy(parents));
    undoLog.set(
        task::getChildTasks, task::setChildTasks, children.isEmpty() ? null : copy(children));
    undoLog.set(task::getBackupTask, task::setBackupTask, null);
    undoLog.set(task::getBackupChildrenTasks, task::setBackupChildrenTasks, null);
  }

  private static List<Task<?>> swap(
      List<Task<?>> tasks, Set<Task<?>> replaced, List<Task<?>> replacements) {
    if (tasks == null) {
      return null;
    }
    Set<Task<?>> swapped = new LinkedHashSet<>();
    tasks.forEach(
        task ->
            swapped.addAll(replaced.contains(task) ? replacements : Collections.singleton(task)));
    return copy(swapped);
  }

  private static List<Task<?>> copy(Collection<Task<?>> tasks) {
    return tasks == null ? new ArrayList<>() : new ArrayList<>(tasks);
  }
}
