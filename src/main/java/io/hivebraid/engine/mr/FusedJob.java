package io.hivebraid.engine.mr;

import io.hivebraid.engine.Surgery;
import io.hivebraid.engine.Vectorization;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.VectorSafety;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.runtime.operator.MuxDesc;
import io.hivebraid.runtime.operator.ScansInputFormat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.mr.MapRedTask;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/** The one job that takes the place of all those of a fusion. */
final class FusedJob {
  private final Fusion fusion;
  private final MrReader reader;
  private final List<Job> jobs = new ArrayList<>();

  /** The work of each scan, and the operators in it that Hive would have run row by row. */
  private final Map<MapWork, List<Operator<?>>> scans = new LinkedHashMap<>();

  private final MapredWork work = new MapredWork();

  FusedJob(Fusion fusion, MrReader reader) {
    this.fusion = fusion;
    this.reader = reader;
    fusion.stages().forEach(stage -> jobs.addAll(reader.jobs(stage.vertex())));
  }

  /** Drops the files within the job, and notes the feeds whose tap is now the scan of a file. */
  void connect(Decisions decisions, Map<Feed, Operator<?>> taps) {
    for (Stage stage : decisions.plan().stages()) {
      if (stage.isScan() && fusion.hosts(stage)) {
        addScan((MapWork) decisions.keeperOf(stage).work(), stage.isRowMode(), stage.operators());
      }
    }
    for (FusedStep step : fusion.steps()) {
      for (Feed feed : step.feeds()) {
        Relay relay = reader.relay(feed.shuffle());
        if (relay != null && fusion.hosts(feed.shuffle().from())) {
          relay.shortCut();
        } else if (relay != null) {
          if (feed.tap() != feed.shuffle().tap()) {
            throw new IllegalStateException("A feed wants rows that no file holds");
          }
          Operator<?> scan = relay.keepFile();
          addScan(relay.file, relay.receiver.map().getAliasToWork().size() > 1, relay.copies);
          taps.put(feed, feed.tap() == relay.exit ? scan : feed.tap());
        }
      }
    }
  }

  private void addScan(MapWork scan, boolean ranInRows, List<Operator<?>> operators) {
    scans
        .computeIfAbsent(scan, key -> new ArrayList<>())
        .addAll(ranInRows ? operators : Collections.emptyList());
  }

  /** Vectorizes the scans, and takes the place of the jobs. Its map side is empty until the end. */
  void install(ReduceWork reducer, List<Task<?>> roots, HiveConf conf, Surgery surgery)
      throws SemanticException {
    VectorSafety safety = VectorSafety.ofScans(conf);
    List<Task<?>> vectorized = new ArrayList<>();
    scans.forEach(
        (scan, ranInRows) -> {
          if (ranInRows.stream().allMatch(safety::isSafe)) {
            MapRedTask alone = new MapRedTask();
            alone.setWork(new MapredWork());
            alone.getWork().setMapWork(scan);
            vectorized.add(alone);
          }
        });
    Vectorization.run(conf, vectorized);

    work.setReduceWork(reducer);
    Set<Task<?>> replaced = new LinkedHashSet<>();
    List<Task<?>> localTasks = new ArrayList<>();
    for (Job job : jobs) {
      replaced.addAll(job.members);
      work.setFinalMapRed(work.isFinalMapRed() || job.task.getWork().isFinalMapRed());
      if (job.localTask != null) {
        localTasks.add(job.localTask);
        loadHashTables(job, surgery);
      }
    }
    MapRedTask task =
        jobs.stream().filter(job -> job.name().equals(fusion.vertex())).findAny().get().task;
    surgery.set(task::getWork, task::setWork, work);
    surgery.set(
        task::isFetchSource,
        task::setFetchSource,
        jobs.stream().anyMatch(job -> job.task.isFetchSource()));
    Tasks.replace(roots, replaced, task, localTasks, surgery);
  }

  /** Hive ships one directory of hash tables with a job, so all local tasks write to the first. */
  private void loadHashTables(Job job, Surgery surgery) {
    MapredLocalWork own = job.map().getMapRedLocalWork();
    if (work.getMapWork().getMapRedLocalWork() == null) {
      MapredLocalWork all = new MapredLocalWork();
      all.setTmpPath(own.getTmpPath());
      all.setHasStagedAlias(true);
      work.getMapWork().setMapRedLocalWork(all);
      work.getMapWork().setTmpHDFSPath(job.map().getTmpHDFSPath());
    }
    MapredLocalWork all = work.getMapWork().getMapRedLocalWork();
    all.getDummyParentOp().addAll(own.getDummyParentOp());
    MapredLocalWork builder = job.localTask.getWork();
    surgery.set(builder::getTmpPath, builder::setTmpPath, all.getTmpPath());
  }

  /**
   * A task closes every hash table that its plan lists, so a scan lists only those that it opens.
   */
  private static MapredLocalWork hashTablesOf(MapWork scan, MapredLocalWork all) {
    if (all == null) {
      return null;
    }
    MapredLocalWork own = new MapredLocalWork();
    own.setTmpPath(all.getTmpPath());
    own.setHasStagedAlias(true);
    Collection<Operator<?>> operators = scan.getAllOperators();
    all.getDummyParentOp().stream()
        .filter(table -> operators.containsAll(table.getChildOperators()))
        .forEach(own.getDummyParentOp()::add);
    return own;
  }

  List<BaseWork> works() {
    List<BaseWork> works = new ArrayList<>(scans.keySet());
    works.add(work.getReduceWork());
    return works;
  }

  /** Gives the job its map side, now that each scan ends in its Muxes. */
  void finish(HiveConf conf) {
    boolean isAlone = scans.size() == 1;
    MapWork whole = isAlone ? scans.keySet().iterator().next() : MapWorks.whole(scans.keySet());
    whole.setMapRedLocalWork(work.getMapWork().getMapRedLocalWork());
    whole.setTmpHDFSPath(work.getMapWork().getTmpHDFSPath());
    Set<Integer> inputs = new HashSet<>();
    for (MapWork scan : scans.keySet()) {
      if (!isAlone) {
        scan.setMapRedLocalWork(hashTablesOf(scan, whole.getMapRedLocalWork()));
      }
      scan.deriveExplainAttributes();
      List<MuxDesc> muxes = ScansInputFormat.muxes(scan);
      if (muxes.isEmpty()
          || Operators.of(scan).stream().anyMatch(ReduceSinkOperator.class::isInstance)) {
        throw new IllegalStateException(
            "A scan of " + fusion.vertex() + " does not feed its cells");
      }
      muxes.forEach(mux -> inputs.add(mux.getInputNumber()));
      if (!isAlone) {
        muxes.forEach(mux -> mux.setScan(scan));
        scan.setInputformat(
            ObjectUtils.defaultIfNull(
                scan.getInputformat(), conf.getVar(HiveConf.ConfVars.HIVE_INPUT_FORMAT)));
        whole.setInputformat(ScansInputFormat.class.getName());
      }
    }
    if (inputs.size() != fusion.inputs().size()) {
      throw new IllegalStateException(fusion.vertex() + " has not one Mux for each input");
    }
    work.setMapWork(whole);
  }
}
