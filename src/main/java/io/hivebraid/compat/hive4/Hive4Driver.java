package io.hivebraid.compat.hive4;

import io.hivebraid.compat.DriverShim;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/** Hive 4's driver. */
public final class Hive4Driver implements DriverShim {
  @Override
  public <W extends Serializable> Task<W> newTask(String name, StageType type, Action action) {
    return new OwnTask<>(name, type, action);
  }

  @Override
  public Throwable failure(Task<?> task) {
    return task.getException();
  }

  @Override
  public boolean loadsHooksLate() {
    return true;
  }

  @Override
  public String rerunStrategy() {
    return "dagsubmit";
  }

  @Override
  public String rerunTrigger() {
    return "Dag submit failed";
  }

  private static final class OwnTask<W extends Serializable> extends Task<W> {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final StageType type;
    private final transient Action action;

    OwnTask(String name, StageType type, Action action) {
      this.name = name;
      this.type = type;
      this.action = action;
    }

    @Override
    public int execute() {
      return action.run(context, this::setException);
    }

    @Override
    public StageType getType() {
      return type;
    }

    @Override
    public String getName() {
      return name;
    }
  }
}
