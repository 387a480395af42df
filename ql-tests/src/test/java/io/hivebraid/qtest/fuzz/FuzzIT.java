package io.hivebraid.qtest.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.qtest.ReleaseServer;
import io.hivebraid.qtest.fuzz.Judgement.Verdict;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** The differential run: a quick one, unless the {@link Options} ask for more. */
class FuzzIT {
  /** A share of fewer queries says little. */
  private static final int LEAST_QUERIES_FOR_SHARES = 20;

  @Test
  void generatedQueriesGiveStockHivesRows() throws IOException, SQLException {
    Options options = Options.read(System.getProperties());
    Summary summary = new Campaign(options, System.out::println).run();

    assertThat(summary.queries(Verdict.DIFFERENCE))
        .as("differences in " + Options.OUTPUT)
        .isEmpty();
    assertThat(summary.queries(Verdict.FAULT)).as("faults in " + Options.OUTPUT).isEmpty();
    if (options.queries() >= LEAST_QUERIES_FOR_SHARES) {
      // On MapReduce, a lone shuffle stays Hive's.
      int least = options.engine() == Engine.TEZ ? 70 : 40;
      assertThat(summary.percentRewritten()).as("percent rewritten").isGreaterThan(least);
      // Hive 3 cannot run about a sixth of the queries, such as those that join on a struct.
      int percentSame = ReleaseServer.isWanted() ? 60 : 75;
      assertThat(summary.queries(Verdict.SAME))
          .hasSizeGreaterThan(options.queries() * percentSame / 100);
    }
  }
}
