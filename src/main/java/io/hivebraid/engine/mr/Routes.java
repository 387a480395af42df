package io.hivebraid.engine.mr;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.hivebraid.compat.Descs;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.UnionOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;

/** Finds out how rows get from job to job: who wrote each file, and which files are relays. */
final class Routes {
  private final Map<Path, List<Operator<?>>> writers = new HashMap<>();
  private final Multiset<Path> readers = HashMultiset.create();
  private final List<Relay> relays = new ArrayList<>();
  private final Set<Job> entangled = new HashSet<>();

  private final Modes modes;

  Routes(List<Job> jobs, Modes modes) {
    this.modes = modes;
    for (Job job : jobs) {
      Descs.pathToAliases(job.map()).forEach((path, aliases) -> readers.add(path, aliases.size()));
      for (BaseWork work : job.works()) {
        for (Operator<?> sink : Operators.of(work)) {
          if (sink instanceof FileSinkOperator) {
            writers
                .computeIfAbsent(
                    ((FileSinkOperator) sink).getConf().getDirName(), path -> new ArrayList<>())
                .add(sink);
          }
        }
      }
    }
    for (Job job : jobs) {
      List<Relay> own = new ArrayList<>();
      if (job.obstacle() == null
          && Descs.aliasToWork(job.map()).keySet().stream()
              .allMatch(alias -> addRelays(job, alias, own))) {
        relays.addAll(own);
      } else {
        entangled.add(job);
      }
    }
  }

  /** Whether a job's scans cannot be told apart, because they lead to the same operators. */
  boolean isEntangled(Job job) {
    return entangled.contains(job);
  }

  List<Relay> relays() {
    return relays;
  }

  /** The sinks that write what a scan reads. */
  List<Operator<?>> writers(MapWork work, String alias) {
    return MapWorks.paths(work, alias).stream()
        .flatMap(path -> writers.getOrDefault(path, Collections.emptyList()).stream())
        .collect(Collectors.toList());
  }

  /** Returns false if the scan leads to a union that is no relay. */
  private boolean addRelays(Job job, String alias, List<Relay> found) {
    Operator<?> scan = Descs.aliasToWork(job.map()).get(alias);
    List<Path> paths = MapWorks.paths(job.map(), alias);
    List<Operator<?>> sinks = writers(job.map(), alias);
    if (!Operators.readsTable(scan)
        && paths.size() == 1
        && readers.count(paths.get(0)) == 1
        && sinks.size() == 1
        && Operators.children(scan).size() == 1) {
      List<Operator<?>> chain = Relay.chain(scan, Operators.children(scan).get(0));
      if (chain != null) {
        MapWork file = MapWorks.part(job.map(), Collections.singleton(alias));
        return found.add(
            new Relay(job, Operators.parent(sinks.get(0)), sinks.get(0), file, chain, modes));
      }
    }
    for (Operator<?> exit : Operators.tree(scan, next -> !(next instanceof UnionOperator))) {
      for (Operator<?> union : Operators.children(exit)) {
        if (union instanceof UnionOperator) {
          List<Operator<?>> chain = Relay.chain(exit, union);
          if (chain == null) {
            return false;
          }
          found.add(new Relay(job, exit, union, null, chain, modes));
        }
      }
    }
    return true;
  }
}
