package io.hivebraid.qtest.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.script.ScriptStatement;
import io.hivebraid.qtest.ReleaseServer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An entry that Hive has fixed would go on excusing Braid, so it must leave the list. */
class KnownFaultsIT {
  @ParameterizedTest
  @EnumSource(KnownFault.class)
  void showsWithBraidOff(KnownFault fault) throws IOException, SQLException {
    // That one shows on Hive 3, and the others were found on Hive 4.
    assumeTrue(ReleaseServer.isWanted() == (fault == KnownFault.MIXED_HASH_VERSIONS));
    try (FuzzSession session = new FuzzSession(Engine.TEZ, "known_" + fault)) {
      List<ScriptStatement> statements = fault.script().statements();
      Map<String, String> settings = new TreeMap<>();
      for (ScriptStatement statement : statements.subList(0, statements.size() - 1)) {
        if (statement.startsWith("SET")) {
          String[] setting = statement.sql().substring("SET ".length()).split("=");
          settings.put(setting[0], setting[1]);
        } else {
          session.execute(statement.sql());
        }
      }
      String sql = statements.get(statements.size() - 1).sql();
      Query query = new Query(sql, settings, List.of(), false);
      Answer stock = session.runStock(query);
      if (stock.failed()) {
        assertThat(KnownFault.of(stock))
            .as(stock.signature() + ": " + stock.reason())
            .contains(fault);
      } else {
        assertThat(fault.corrected(session, query, stock)).as(stock.rows().toString()).isPresent();
      }
    }
  }
}
