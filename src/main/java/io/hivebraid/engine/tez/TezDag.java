package io.hivebraid.engine.tez;

import io.hivebraid.engine.Dag;
import io.hivebraid.engine.Splicer;
import io.hivebraid.engine.Surgery;
import io.hivebraid.plan.Plan;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.Fusion;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezWork;

/** The vertices and edges of one Tez task. */
public final class TezDag implements Dag {
  private final TezTask task;
  private final HiveConf conf;

  public TezDag(TezTask task, HiveConf conf) {
    this.task = task;
    this.conf = conf;
  }

  @Override
  public Plan read(boolean asksForOrder) {
    return new TezReader(new Vertices(task.getWork())).read(asksForOrder);
  }

  @Override
  public void write(Decisions decisions, Splicer splicer, Surgery surgery)
      throws SemanticException {
    works().forEach(surgery::remember);
    Map<Fusion, ReduceWork> reducers = splicer.splice(decisions, Feed::tap);
    TezWork graph = new TezWork(conf.getVar(HiveConf.ConfVars.HIVE_QUERY_ID), conf);
    new TezWriter(new Vertices(task.getWork()), decisions, reducers, surgery).write(graph);
    surgery.set(task::getWork, task::setWork, graph);
  }

  @Override
  public List<BaseWork> works() {
    return new Vertices(task.getWork())
        .all().stream()
            .flatMap(vertex -> Vertices.parts(vertex).stream())
            .collect(Collectors.toList());
  }

  @Override
  public void finish() {
    new TezCheck(new Vertices(task.getWork())).run();
  }
}
