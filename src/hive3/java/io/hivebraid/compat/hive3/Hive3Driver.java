package io.hivebraid.compat.hive3;

import io.hivebraid.compat.DriverShim;
import java.io.Serializable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.DriverContext;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/** Hive 3.1's driver. */
public final class Hive3Driver implements DriverShim {
  @Override
  public <W extends Serializable> Task<W> newTask(String name, StageType type, Action action) {
    return new OwnTask<>(name, type, action);
  }

  @Override
  public Throwable failure(Task<?> task) {
    try {
      return (Throwable) FieldUtils.readField(task, "exception", true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public boolean loadsHooksLate() {
    return false;
  }

  @Override
  public String rerunStrategy() {
    return "reoptimize";
  }

  @Override
  public String rerunTrigger() {
    return OutOfMemoryError.class.getName();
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
    protected int execute(DriverContext driver) {
      return action.run(driver.getCtx(), this::setException);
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
