package io.hivebraid.engine.mr;

import io.hivebraid.compat.Descs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;

/** Takes the map side of a job apart into one work for each scan, and puts works together. */
final class MapWorks {
  private MapWorks() {}

  /** A work with some of another's scans. */
  static MapWork part(MapWork whole, Collection<String> aliases) {
    MapWork part = new MapWork();
    aliases.forEach(alias -> add(whole, alias, part, alias));
    Descs.shareSplitSamples(whole, part);
    part.setInputformat(whole.getInputformat());
    part.setMapperCannotSpanPartns(whole.isMapperCannotSpanPartns());
    part.setGatheringStats(whole.isGatheringStats());
    return part;
  }

  /** A work with the scans of all, from which Hive prepares and commits their job. */
  static MapWork whole(Collection<MapWork> parts) {
    MapWork whole = new MapWork();
    for (MapWork part : parts) {
      for (String alias : Descs.aliasToWork(part).keySet()) {
        String unique = alias;
        for (int number = 2; Descs.aliasToWork(whole).containsKey(unique); number++) {
          unique = alias + "#" + number;
        }
        add(part, alias, whole, unique);
      }
      whole.setGatheringStats(whole.isGatheringStats() || part.isGatheringStats());
    }
    return whole;
  }

  /** The files that a local task reads for one small table. */
  static MapWork of(MapredLocalWork tables, String alias) {
    MapWork work = new MapWork();
    FetchWork files = tables.getAliasToFetchWork().get(alias);
    Descs.aliasToWork(work).put(alias, tables.getAliasToWork().get(alias));
    for (int i = 0; files.isPartitioned() && i < files.getPartDir().size(); i++) {
      work.addPathToAlias(files.getPartDir().get(i), alias);
      work.addPathToPartitionInfo(files.getPartDir().get(i), files.getPartDesc().get(i));
    }
    if (!files.isPartitioned()) {
      work.addPathToAlias(files.getTblDir(), alias);
      work.addPathToPartitionInfo(files.getTblDir(), new PartitionDesc(files.getTblDesc(), null));
    }
    return work;
  }

  static List<Path> paths(MapWork work, String alias) {
    List<Path> paths = new ArrayList<>(Descs.pathToAliases(work).keySet());
    paths.removeIf(path -> !Descs.pathToAliases(work).get(path).contains(alias));
    return paths;
  }

  private static void add(MapWork from, String alias, MapWork to, String name) {
    Descs.aliasToWork(to).put(name, Descs.aliasToWork(from).get(alias));
    if (Descs.aliasToPartition(from).containsKey(alias)) {
      Descs.aliasToPartition(to).put(name, Descs.aliasToPartition(from).get(alias));
    }
    for (Path path : paths(from, alias)) {
      to.addPathToAlias(path, name);
      to.addPathToPartitionInfo(path, Descs.pathToPartition(from).get(path));
    }
  }
}
