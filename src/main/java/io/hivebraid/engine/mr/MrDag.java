package io.hivebraid.engine.mr;

import io.hivebraid.engine.Dag;
import io.hivebraid.engine.Splicer;
import io.hivebraid.engine.UndoLog;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Plan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/** All the MapReduce jobs of a query. */
public final class MrDag implements Dag {
  private final List<Task<?>> roots;
  private final HiveConf conf;
  private final List<Job> jobs;
  private final Map<Fusion, FusedJob> fused = new LinkedHashMap<>();
  private MrReader reader;

  /** The jobs under a query's own list of root tasks, which a rewrite changes. */
  public MrDag(List<Task<?>> roots, HiveConf conf) {
    this.roots = roots;
    this.conf = conf;
    this.jobs = Job.under(roots);
  }

  @Override
  public Plan read(Modes modes, boolean asksForOrder) {
    for (Job job : jobs) {
      if (job.reduce() != null) {
        // Hive leaves a reducer linked to its sinks, and only unlinks it when a task starts.
        job.reduce().getReducer().setParentOperators(null);
      }
    }
    reader = new MrReader(jobs, conf, modes, asksForOrder);
    return reader.plan();
  }

  @Override
  public void write(PhysicalPlan plan, Splicer splicer, UndoLog undoLog)
      throws SemanticException, Declined {
    jobs.forEach(job -> job.works().forEach(undoLog::remember));
    Map<StepInput, Operator<?>> sources = new HashMap<>();
    for (Fusion fusion : plan.fusions()) {
      fused.put(fusion, new FusedJob(fusion, reader));
      fused.get(fusion).connect(plan, sources);
    }
    Map<Fusion, ReduceWork> reducers =
        splicer.splice(plan, input -> sources.getOrDefault(input, input.source()));
    for (Fusion fusion : plan.fusions()) {
      fused.get(fusion).install(reducers.get(fusion), roots, undoLog);
    }
  }

  @Override
  public List<BaseWork> works() {
    return fused.values().stream()
        .flatMap(job -> job.works().stream())
        .collect(Collectors.toList());
  }

  @Override
  public List<MapWork> newScans() {
    return fused.values().stream()
        .flatMap(job -> job.scans().stream())
        .collect(Collectors.toList());
  }

  @Override
  public void finish() {
    fused.values().forEach(job -> job.finish(conf));
    for (Task<?> task : Tasks.inOrder(roots)) {
      if (!Tasks.children(task).stream().allMatch(child -> Tasks.parents(child).contains(task))) {
        throw new IllegalStateException("A task does not wait for " + task.getId());
      }
    }
  }
}
