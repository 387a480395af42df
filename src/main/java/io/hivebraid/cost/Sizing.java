package io.hivebraid.cost;

import io.hivebraid.compat.HiveVars;
import io.hivebraid.config.Settings;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Parallelism;
import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.Stage;
import java.util.function.ToIntFunction;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;

/** Chooses the numbers of reducers and cells, within Hive's settings. */
final class Sizing {
  static final int CELLS_PER_REDUCER = 4;

  /** The work that a reducer is given for each byte of Hive's bytes per reducer. */
  private static final double SECONDS_PER_BYTE = 20e-9;

  /** The hash tables of a cell of this size stay in the processor's cache. */
  private static final double CELL_BYTES = 1 << 20;

  /** With more, a Mux's buffer would leave the cache, so the reducers split their cells instead. */
  private static final int MOST_SMALL_CELLS = 128;

  /** Enough that tiny tables still test the routing. */
  private static final int LEAST_CELLS_WHEN_FORCED = 16;

  private final Settings settings;
  private final HiveConf conf;
  private final EngineTraits engine;

  Sizing(Settings settings, EngineTraits engine) {
    this.settings = settings;
    this.conf = settings.conf();
    this.engine = engine;
  }

  /** The reduce tasks for some seconds of work on some shuffled bytes. */
  int reducers(double work, double bytes) {
    if (isForced()) {
      return conf.getIntVar(HiveVars.HADOOP_NUM_REDUCERS);
    }
    return limited(Math.ceil(load(work, bytes) / conf.getLongVar(HiveVars.BYTES_PER_REDUCER)));
  }

  /** Replication grows with the cells, so each reducer gets one and cuts it up if it must. */
  int gridCells(int reducers) {
    if (settings.cells() > 0) {
      return settings.cells();
    }
    return Math.max(reducers, settings.ignoresCost() ? LEAST_CELLS_WHEN_FORCED : 1);
  }

  /** Each reducer writes files of its own, so a stage that writes gets no more than Hive's has. */
  static int mostReducers(Fusion fusion, ToIntFunction<Stage> stockTasks) {
    return fusion.stages().stream()
        .filter(stage -> stage.writesFiles())
        .mapToInt(stockTasks)
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  Parallelism of(Fusion fusion, FusionCost cost, int wanted, ToIntFunction<Stage> stockTasks) {
    int planned = Math.min(wanted, mostReducers(fusion, stockTasks));
    int fewest = planned;
    int most = planned;
    double bytesPerReducer = conf.getLongVar(HiveVars.BYTES_PER_REDUCER);
    if (engine.adaptsReducers()
        && !isForced()
        && conf.getBoolVar(ConfVars.TEZ_AUTO_REDUCER_PARALLELISM)) {
      fewest = limited(planned * conf.getFloatVar(ConfVars.TEZ_MIN_PARTITION_FACTOR));
      most = limited(planned * conf.getFloatVar(ConfVars.TEZ_MAX_PARTITION_FACTOR));
      most =
          Math.min(
              most,
              mostReducers(
                  fusion, stage -> Math.max(stage.mostTasks(), stockTasks.applyAsInt(stage))));
      if (fusion.stages().stream().noneMatch(Stage::writesFiles)) {
        // Tez sees only bytes, and a packed byte stands for more work than one of Hive's.
        bytesPerReducer *= Math.min(1, cost.bytesSent() / load(cost.cellWork(), cost.bytesHeld()));
      }
    }
    int cells =
        fusion.isGrid()
            ? fusion.steps().get(0).partitioning().grid().cells()
            : cells(cost.bytesHeld(), most);
    return new Parallelism(fewest, planned, most, (long) Math.max(1, bytesPerReducer), cells);
  }

  int cells(double bytes, int reducers) {
    if (settings.cells() > 0) {
      return settings.cells();
    }
    int least = settings.ignoresCost() ? LEAST_CELLS_WHEN_FORCED : 1;
    int wanted = (int) Math.max(least, Math.min(MOST_SMALL_CELLS, bytes / CELL_BYTES));
    return reducers * Math.max(CELLS_PER_REDUCER, (wanted + reducers - 1) / reducers);
  }

  private static double load(double work, double bytes) {
    return Math.max(1, Math.max(bytes, work / SECONDS_PER_BYTE));
  }

  private boolean isForced() {
    return conf.getIntVar(HiveVars.HADOOP_NUM_REDUCERS) > 0;
  }

  private int limited(double reducers) {
    return (int) Math.max(1, Math.min(reducers, conf.getIntVar(HiveVars.MAX_REDUCERS)));
  }
}
