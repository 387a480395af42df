package io.hivebraid.qtest.fuzz;

import io.hivebraid.cli.hive.Engine;
import java.util.Map;
import java.util.TreeMap;

/** Random settings that change Hive's plan. Both runs get them. */
final class HiveSettings {
  static final String PARTITIONED_HASH_JOINS = "hive.optimize.dynamic.partition.hashjoin";
  private static final String VECTORIZE = "hive.vectorized.execution.enabled";
  static final String MAP_JOINS = "hive.auto.convert.join";

  private static final String CBO = "hive.cbo.enable";
  private static final String PUSH_DOWN = "hive.optimize.ppd";
  private static final String SHARED_WORK = "hive.optimize.shared.work";
  private static final String DEDUPLICATE = "hive.optimize.reducededuplication";
  private static final String MERGE_JOINS = "hive.merge.nway.joins";
  private static final String EMIT_INTERVAL = "hive.join.emit.interval";
  static final String BROADCAST_LIMIT = "hive.auto.convert.join.noconditionaltask.size";

  private final Scope scope;
  private final Dice dice;
  private final Map<String, String> settings = new TreeMap<>();

  private HiveSettings(Scope scope) {
    this.scope = scope;
    dice = scope.dice();
  }

  static Map<String, String> random(Scope scope, Engine engine) {
    HiveSettings drawn = new HiveSettings(scope);
    drawn.common();
    if (engine == Engine.TEZ) {
      drawn.tez();
    } else {
      drawn.mapReduce();
    }
    return drawn.settings;
  }

  private void common() {
    sometimes(25, VECTORIZE, "false");
    // Without a partial aggregate, a further shuffle may reorder the members of a list.
    // Grouping sets cannot do without one.
    sometimes(
        scope.has(Shape.MISS_SORTED_LIST) || scope.has(Shape.GROUPING_SETS) ? 0 : 25,
        "hive.map.aggr",
        "false");
    // Only the cost-based optimizer plans every kind of subquery and set operation.
    sometimes(scope.has(Shape.SUBQUERY) || scope.has(Shape.SET_OPERATION) ? 0 : 25, CBO, "false");
    sometimes(20, DEDUPLICATE, "false");
    sometimes(10, DEDUPLICATE + ".min.reducer", "1");
    sometimes(6, PUSH_DOWN, "false");
    sometimes(5, EMIT_INTERVAL, "1");
    sometimes(scope.has(Shape.N_WAY_JOIN) ? 70 : 15, MERGE_JOINS, "true");
    // Its random first stage would reorder the members of a list, and allows only one DISTINCT.
    boolean takesTwoStages =
        scope.has(Shape.GROUP_BY)
            && !scope.has(Shape.MISS_SORTED_LIST)
            && !scope.has(Shape.COUNT_DISTINCT);
    sometimes(
        scope.has(Shape.MISS_SKEW_STAGES) ? 100 : takesTwoStages ? 10 : 0,
        "hive.groupby.skewindata",
        "true");
    // Gathering them adds an aggregate to every write, and as much time again.
    sometimes(70, "hive.stats.column.autogather", "false");
    settings.put(MAP_JOINS, "false");
  }

  private void tez() {
    sometimes(8, "hive.vectorized.execution.reduce.enabled", "false");
    // The vectorized window fails on most nested sort keys.
    sometimes(
        scope.has(Shape.NESTED_ORDER) ? 80 : 0, "hive.vectorized.execution.ptf.enabled", "false");
    sometimes(25, SHARED_WORK, "false");
    sometimes(8, "hive.tez.auto.reducer.parallelism", "true");
    if (dice.percent(5)) {
      scope.note(Shape.SEMIJOIN_FILTERS);
      settings.put("hive.tez.bigtable.minsize.semijoin.reduction", "1");
      settings.put("hive.tez.dynamic.semijoin.reduction.threshold", "-999999999");
      settings.put("hive.tez.min.bloom.filter.entries", "1000");
    }
    if (scope.has(Shape.BROADCAST_AGGREGATE)) {
      settings.put(MAP_JOINS, "true");
    } else if (dice.percent(12)) {
      // A hash table with too many entries to broadcast is partitioned instead.
      scope.note(Shape.PARTITIONED_HASH_JOINS);
      settings.put(MAP_JOINS, "true");
      settings.put(PARTITIONED_HASH_JOINS, "true");
      settings.put("hive.auto.convert.join.hashtable.max.entries", "1");
    } else if (dice.percent(18)) {
      broadcast();
    }
  }

  private void mapReduce() {
    if (dice.percent(45)) {
      broadcast();
      // Joins above the first limit are chosen at run time, by the second.
      sometimes(50, "hive.mapjoin.smalltable.filesize", dice.oneOf("1", "5000"));
    }
  }

  /** A low limit broadcasts only some inputs, leaving map joins between shuffles. */
  private void broadcast() {
    scope.note(Shape.BROADCAST_JOINS);
    settings.put(MAP_JOINS, "true");
    settings.put(BROADCAST_LIMIT, dice.oneOf("500", "2000", "10000", "10000000"));
  }

  private void sometimes(int chance, String key, String value) {
    if (dice.percent(chance)) {
      settings.put(key, value);
    }
  }
}
