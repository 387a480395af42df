package io.hivebraid.engine.mr;

import io.hivebraid.compat.HiveVars;
import io.hivebraid.engine.UndoLog;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.operator.MuxDesc;
import io.hivebraid.runtime.operator.ScansInputFormat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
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

  private final Set<MapWork> scans = new LinkedHashSet<>();

  private final MapredWork work = new MapredWork();

  FusedJob(Fusion fusion, MrReader reader) {
    this.fusion = fusion;
    this.reader = reader;
    fusion.stages().forEach(stage -> jobs.addAll(reader.jobs(stage.vertex())));
  }

  /**
   * Drops the files within the job, and notes the inputs whose source is now the scan of a file.
   */
  void connect(PhysicalPlan plan, Map<StepInput, Operator<?>> sources) {
    for (Stage stage : plan.stock().stages()) {
      if (stage.isScan() && fusion.hosts(stage)) {
        scans.add((MapWork) plan.keeperOf(stage).work());
      }
    }
    for (Step step : fusion.steps()) {
      for (StepInput input : step.inputs()) {
        Relay relay = reader.relay(input.shuffle());
        if (relay != null && fusion.hosts(input.shuffle().from())) {
          relay.shortCut();
        } else if (relay != null) {
          if (input.source() != input.shuffle().source()) {
            throw new IllegalStateException("An input wants rows that no file holds");
          }
          Operator<?> scan = relay.keepFile();
          scans.add(relay.file);
          sources.put(input, input.source() == relay.exit ? scan : input.source());
        }
      }
    }
  }

  Set<MapWork> scans() {
    return scans;
  }

  /** Takes the place of the jobs. Its map side is empty until the end. */
  void install(ReduceWork reducer, List<Task<?>> roots, UndoLog undoLog) {

    work.setReduceWork(reducer);
    Set<Task<?>> replaced = new LinkedHashSet<>();
    List<Task<?>> localTasks = new ArrayList<>();
    for (Job job : jobs) {
      replaced.addAll(job.members);
      work.setFinalMapRed(work.isFinalMapRed() || job.task.getWork().isFinalMapRed());
      if (job.localTask != null) {
        localTasks.add(job.localTask);
        loadHashTables(job, undoLog);
      }
    }
    MapRedTask task =
        jobs.stream().filter(job -> job.name().equals(fusion.vertex())).findAny().get().task;
    undoLog.set(task::getWork, task::setWork, work);
    undoLog.set(
        task::isFetchSource,
        task::setFetchSource,
        jobs.stream().anyMatch(job -> job.task.isFetchSource()));
    Tasks.replace(roots, replaced, task, localTasks, undoLog);
  }

  /** Hive ships one directory of hash tables with a job, so all local tasks write to the first. */
  private void loadHashTables(Job job, UndoLog undoLog) {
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
    undoLog.set(builder::getTmpPath, builder::setTmpPath, all.getTmpPath());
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
    List<BaseWork> works = new ArrayList<>(scans);
    works.add(work.getReduceWork());
    return works;
  }

  /** Gives the job its map side, now that each scan ends in its Muxes. */
  void finish(HiveConf conf) {
    boolean isAlone = scans.size() == 1;
    MapWork whole = isAlone ? scans.iterator().next() : MapWorks.whole(scans);
    whole.setMapRedLocalWork(work.getMapWork().getMapRedLocalWork());
    whole.setTmpHDFSPath(work.getMapWork().getTmpHDFSPath());
    Set<Integer> inputs = new HashSet<>();
    for (MapWork scan : scans) {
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
            ObjectUtils.defaultIfNull(scan.getInputformat(), conf.getVar(HiveVars.INPUT_FORMAT)));
        whole.setInputformat(ScansInputFormat.class.getName());
      }
    }
    if (inputs.size() != fusion.inputs().size()) {
      throw new IllegalStateException(fusion.vertex() + " has not one Mux for each input");
    }
    work.setMapWork(whole);
  }
}
