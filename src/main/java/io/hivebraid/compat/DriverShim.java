package io.hivebraid.compat;

import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/** How Hive's driver runs tasks and hooks, and when it runs a statement again. */
public interface DriverShim {
  DriverShim CURRENT = Shims.choose(DriverShim.class);

  /** What a task of Braid's does. */
  interface Action {
    /** Returns the task's exit code, after telling {@code failure} the cause of any but 0. */
    int run(Context query, Consumer<Throwable> failure);
  }

  <W extends Serializable> Task<W> newTask(String name, StageType type, Action action);

  /** Why a task failed, or null. */
  Throwable failure(Task<?> task);

  /** Whether the list of pre-execution hooks is read only once the statement is compiled. */
  boolean loadsHooksLate();

  /** The one of {@code hive.query.reexecution.strategies} that Braid can ask for a rerun. */
  String rerunStrategy();

  /** The words that this strategy looks for in a failure, beside Tez's own. */
  String rerunTrigger();
}
