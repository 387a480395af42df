package io.hivebraid.cli.hive;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A session whose server side is within reach, so that its settings can be put back. */
public abstract class HiveSession extends Session {

  protected HiveSession(Connection connection) {
    super(connection);
  }

  /** Loads the plugin by ADD JAR, as a user would. {@link #useBraid} turns it on. */
  public void addJar(Path jar) throws SQLException {
    // As a URI, since ADD JAR splits its argument at spaces.
    execute("ADD JAR " + jar.toAbsolutePath().normalize().toUri());
  }

  /** Shrinks the sort buffers, whose allocation is most of the work on tiny tables. */
  public void useSmallBuffers() throws SQLException {
    setSortBuffer(4);
    set("tez.runtime.unordered.output.buffer.size-mb", 4);
    // If the inputs asked for more memory than there is, Tez would shrink those buffers to nothing.
    set("tez.runtime.shuffle.fetch.buffer.percent", 0.01);
  }

  /**
   * A query that fails is not run again. One that Calcite cannot plan still compiles without it.
   */
  public void failWithoutRetry() throws SQLException {
    set("hive.query.reexecution.strategies", "recompile_without_cbo");
  }

  /** Off, it also removes the hook, which leaves stock Hive. */
  @Override
  public void useBraid(boolean on) throws SQLException {
    super.useBraid(on);
    if (!on) {
      set(HOOKS, String.join(",", hooks().filter(hook -> !hook.equals(BRAID_HOOK)).toList()));
    }
  }

  /** Whether both engines sort in so many megabytes, or have not been told how many. */
  public boolean hasSortBuffer(int megabytes) throws SQLException {
    return List.of("", String.valueOf(megabytes))
        .containsAll(List.of(get("tez.runtime.io.sort.mb"), get("mapreduce.task.io.sort.mb")));
  }

  /** On both engines. */
  public void setSortBuffer(int megabytes) throws SQLException {
    set("tez.runtime.io.sort.mb", megabytes);
    set("mapreduce.task.io.sort.mb", megabytes);
  }

  /**
   * What the engine did for the latest statement that was compiled and succeeded, if that is
   * metered.
   */
  public Work latestWork() {
    return Work.NONE;
  }

  /** Notes all settings and variables. Unlike RESET, restoring them also removes new keys. */
  public abstract SavedSettings saveSettings();
}
