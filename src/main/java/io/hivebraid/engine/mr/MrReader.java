package io.hivebraid.engine.mr;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.HiveVars;
import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.HashTableSinkOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;

/**
 * Describes MapReduce jobs as a {@link Plan}. A job is one stage for each scan and one for its
 * reducer, all under the job's name. The scan of a {@link Relay}'s file is no stage.
 */
final class MrReader {
  private final List<Job> jobs;
  private final Routes routes;
  private final HiveConf conf;
  private final Plan plan;
  private final Map<Job, List<Stage>> stages = new HashMap<>();
  private final Map<Job, String> vertices = new HashMap<>();
  private final Map<Shuffle, Relay> relayed = new HashMap<>();

  MrReader(List<Job> jobs, HiveConf conf, Modes modes, boolean asksForOrder) {
    this.jobs = jobs;
    this.routes = new Routes(jobs, modes);
    this.conf = conf;
    this.plan = new Plan(EngineTraits.MAP_REDUCE, modes, asksForOrder);
    if (conf.getBoolean("hive.auto.convert.sortmerge.join.to.mapjoin", false)
        || conf.getBoolean("hive.optimize.skewjoin", false)) {
      plan.markCopied();
    }
    jobs.forEach(job -> vertices.put(job, vertex(job)));
    jobs.forEach(this::read);
    jobs.forEach(this::readOrder);
  }

  Plan plan() {
    return plan;
  }

  /** Null if the shuffle's sink is Hive's own. */
  Relay relay(Shuffle shuffle) {
    return relayed.get(shuffle);
  }

  /** The jobs whose stages go by a name. */
  List<Job> jobs(String vertex) {
    return jobs.stream()
        .filter(job -> vertices.get(job).equals(vertex))
        .collect(Collectors.toList());
  }

  /** A job that does nothing but map rows for another's shuffle counts as a part of that one. */
  private String vertex(Job job) {
    List<Operator<?>> ends = Operators.of(job.map());
    ends.removeIf(operator -> !Operators.children(operator).isEmpty());
    for (Relay relay : routes.relays()) {
      if (job.reduce() == null
          && job.obstacle() == null
          && ends.equals(Collections.singletonList(relay.outlet))
          && relay.receiver.members.containsAll(job.successors())) {
        return relay.receiver.name();
      }
    }
    return job.name();
  }

  private void read(Job job) {
    stages.put(job, new ArrayList<>());
    Set<String> aliases = Descs.aliasToWork(job.map()).keySet();
    if (routes.isEntangled(job)) {
      readScan(job, aliases, Operators.of(job.map()))
          .pin(job.obstacle() == null ? "it feeds a UNION with several readers" : job.obstacle());
    } else {
      for (String alias : aliases) {
        Operator<?> scan = Descs.aliasToWork(job.map()).get(alias);
        if (routes.relays().stream()
            .noneMatch(relay -> relay.file != null && relay.file.getAnyRootOperator() == scan)) {
          readScan(job, Collections.singleton(alias), operators(scan));
        }
      }
    }
    if (job.localTask != null) {
      readSmallTables(job);
    }
    if (job.reduce() != null) {
      readReducer(job);
    }
  }

  /** The operators from a root on, with the copies of each relay in the place of its outlet. */
  private List<Operator<?>> operators(Operator<?> root) {
    return Operators.tree(
        root, next -> routes.relays().stream().noneMatch(relay -> relay.outlet == next));
  }

  private Stage add(Job job, BaseWork work, List<Operator<?>> own, int reducers) {
    List<Operator<?>> operators = new ArrayList<>(own);
    routes.relays().stream()
        .filter(relay -> own.contains(relay.exit))
        .forEach(relay -> operators.addAll(relay.copies));
    Stage stage = new Stage(vertices.get(job), work, operators, reducers);
    plan.add(stage);
    stages.get(job).add(stage);
    return stage;
  }

  private Stage readScan(Job job, Set<String> aliases, List<Operator<?>> operators) {
    Stage stage = add(job, MapWorks.part(job.map(), aliases), operators, 0);

    for (String alias : aliases) {
      for (Operator<?> sink : routes.writers(job.map(), alias)) {
        plan.add(
            new SideEdge(
                SideEdge.Kind.ORDERING,
                plan.stageOf(Operators.parent(sink)),
                sink,
                stage,
                Descs.aliasToWork(job.map()).get(alias),
                0));
      }
    }
    return stage;
  }

  private void readSmallTables(Job job) {
    MapredLocalWork tables = job.localTask.getWork();
    for (Map.Entry<String, Operator<?>> table : tables.getAliasToWork().entrySet()) {
      List<Operator<?>> operators =
          Operators.tree(table.getValue(), next -> !(next instanceof HashTableSinkOperator));
      Stage small =
          new Stage(job.localTask.getId(), MapWorks.of(tables, table.getKey()), operators, 0);
      small.pin("a local task reads it for a map join");
      plan.add(small);
      for (Operator<?> last : operators) {
        Operators.children(last).stream()
            .filter(HashTableSinkOperator.class::isInstance)
            .forEach(sink -> readBroadcast(job, last, (HashTableSinkOperator) sink));
      }
    }
  }

  private void readBroadcast(Job job, Operator<?> last, HashTableSinkOperator sink) {
    for (Operator<?> join : Operators.of(job.map())) {
      if (join instanceof MapJoinOperator
          && sink.getConf()
              .getDumpFilePrefix()
              .equals(((MapJoinOperator) join).getConf().getDumpFilePrefix())) {
        plan.add(
            new SideEdge(
                SideEdge.Kind.BROADCAST,
                plan.stageOf(last),
                last,
                plan.stageOf(join),
                join,
                sink.getParentOperators().indexOf(last)));
      }
    }
  }

  private void readReducer(Job job) {
    List<Operator<?>> sinks = new ArrayList<>();
    stages.get(job).forEach(scan -> sinks.addAll(scan.operators()));
    routes.relays().forEach(relay -> sinks.remove(relay.sink()));
    sinks.removeIf(operator -> !(operator instanceof ReduceSinkOperator));
    Map<Operator<?>, Relay> relays = new HashMap<>();
    for (Relay relay : routes.relays()) {
      if (relay.receiver == job) {
        sinks.add(relay.sink());
        relays.put(relay.sink(), relay);
      }
    }
    sinks.sort(Comparator.comparingInt(MrReader::port));

    int planned = job.reduce().getNumReduceTasks();
    Stage stage =
        add(job, job.reduce(), operators(job.reduce().getReducer()), planned < 1 ? -1 : planned);

    if (job.obstacle() != null) {
      stage.pin(job.obstacle());
    }
    if (job.isConditional()) {
      if (job.mayRunOnVectors(plan.modes())
          && !job.works().stream()
              .flatMap(work -> Operators.of(work).stream())
              .filter(operator -> operator != stage.root())
              .allMatch(plan.modes()::isNeutral)) {
        stage.pin(
            "Hive chooses at run time whether it runs on vectors, and a value depends on that");
      }
      stage.mayBecomeMapJoin(conf.getLongVar(HiveVars.SMALL_TABLES_FILESIZE));
    }
    for (Operator<?> sink : sinks) {
      Shuffle shuffle =
          new Shuffle(plan.stageOf(sink), stage, port(sink), Operators.parent(sink), sink);
      plan.add(shuffle);
      relayed.put(shuffle, relays.get(sink));
    }
  }

  private static int port(Operator<?> sink) {
    return Math.max(0, ((ReduceSinkOperator) sink).getConf().getTag());
  }

  /** Notes each job that waits for this one for another reason than a relay. */
  private void readOrder(Job job) {
    Deque<Task<?>> waiting = new ArrayDeque<>(job.successors());
    for (Relay relay : routes.relays()) {
      if (stages.get(job).contains(plan.stageOf(relay.exit))) {
        waiting.removeAll(relay.receiver.members);
      }
    }
    Set<Task<?>> seen = new HashSet<>();
    while (!waiting.isEmpty()) {
      Task<?> task = waiting.pop();
      Optional<Job> later = jobs.stream().filter(other -> other.members.contains(task)).findAny();
      if (later.isPresent()) {
        plan.add(
            new SideEdge(
                SideEdge.Kind.ORDERING,
                stages.get(job).get(0),
                null,
                stages.get(later.get()).get(0),
                null,
                0));
      } else if (seen.add(task)) {
        waiting.addAll(Tasks.dependents(task));
      }
    }
  }
}
