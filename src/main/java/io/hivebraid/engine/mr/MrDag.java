package io.hivebraid.engine.mr;

import io.hivebraid.engine.Dag;
import io.hivebraid.engine.Splicer;
import io.hivebraid.engine.Surgery;
import io.hivebraid.plan.Plan;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.Fusion;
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
  public Plan read(boolean asksForOrder) {
    for (Job job : jobs) {
      if (job.reduce() != null) {
        // Hive leaves a reducer linked to its sinks, and only unlinks it when a task starts.
        job.reduce().getReducer().setParentOperators(null);
      }
    }
    reader = new MrReader(jobs, conf, asksForOrder);
    return reader.plan();
  }

  @Override
  public void write(Decisions decisions, Splicer splicer, Surgery surgery)
      throws SemanticException {
    jobs.forEach(job -> job.works().forEach(surgery::remember));
    Map<Feed, Operator<?>> taps = new HashMap<>();
    for (Fusion fusion : decisions.fusions()) {
      fused.put(fusion, new FusedJob(fusion, reader));
      fused.get(fusion).connect(decisions, taps);
    }
    Map<Fusion, ReduceWork> reducers =
        splicer.splice(decisions, feed -> taps.getOrDefault(feed, feed.tap()));
    for (Fusion fusion : decisions.fusions()) {
      fused.get(fusion).install(reducers.get(fusion), roots, conf, surgery);
    }
  }

  @Override
  public List<BaseWork> works() {
    return fused.values().stream()
        .flatMap(job -> job.works().stream())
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
