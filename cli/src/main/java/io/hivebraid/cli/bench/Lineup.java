package io.hivebraid.cli.bench;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Chooses the entrants of a race, and the settings that set each apart. */
final class Lineup {
  private static final long NO_LIMIT = 1L << 40;

  /** In the default, nonstrict mode, Hive's optimizer fails to compile most queries. */
  private static final Map<String, Object> HIVE_OPTIMIZER =
      Map.of(Session.FLAG, true, "hive.exec.dynamic.partition.mode", "strict");

  private static final Map<String, Object> BROADCAST =
      Map.of(
          JoinMethod.MAP_JOINS,
          true,
          JoinMethod.TABLE_BYTES,
          NO_LIMIT,
          JoinMethod.BROADCAST_KEYS,
          -1);

  private Lineup() {}

  static List<Entrant> of(Session session, String sql, Rules rules) throws SQLException {
    boolean tez = session.get("hive.execution.engine").equals(Engine.TEZ.toString());
    boolean mayBroadcast = Boolean.parseBoolean(session.get(JoinMethod.MAP_JOINS));
    List<Entrant> entrants = new ArrayList<>();
    for (JoinMethod join : tez ? new TreeSet<>(rules.joins()) : List.of(JoinMethod.MERGE)) {
      entrants.add(new Entrant(Side.STOCK, join, join.settings(mayBroadcast), sql));
      entrants.add(new Entrant(Side.BRAID, join, join.settings(mayBroadcast), sql));
    }
    if (!tez) {
      entrants.add(new Entrant(Side.HIVE_OPTIMIZER, JoinMethod.MERGE, HIVE_OPTIMIZER, sql));
    }
    if (rules.extras().contains(Extra.BROADCAST)) {
      entrants.add(new Entrant(Side.BROADCAST, JoinMethod.MERGE, BROADCAST, sql));
    }
    if (rules.spark().isPresent()) {
      entrants.add(new Entrant(Side.SPARK, JoinMethod.MERGE, Map.of(), sql));
    }
    if (rules.extras().contains(Extra.FLOOR)) {
      entrants.add(
          new Entrant(
              Side.FLOOR, JoinMethod.MERGE, ScanFloor.SETTINGS, ScanFloor.query(session, sql)));
    }
    return entrants;
  }
}
