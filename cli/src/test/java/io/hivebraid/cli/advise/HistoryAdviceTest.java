package io.hivebraid.cli.advise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hivebraid.cli.history.History;
import io.hivebraid.cli.history.QueryGroup;
import io.hivebraid.cli.history.Run;
import io.hivebraid.cli.plan.Compiled;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryAdviceTest {
  private final History history = new History(null);

  @Test
  void theRankIsByMeasuredTimeTimesTheShareSaved() throws IOException {
    ran("SELECT * FROM longest", 90, false);
    ran("SELECT * FROM nightly WHERE day = 1", 40, false);
    ran("SELECT * FROM nightly WHERE day = 2", 40, false);
    ran("SELECT * FROM brief", 10, false);
    HistoryAdvice advice = advice(0.9, 0.5, 0.1);
    assertThat(advice.queries())
        .extracting(QueryAdvice::seconds, query -> Math.round(query.saving()))
        .startsWith(tuple(80.0, 40L))
        .hasSize(3);
    assertThat(advice.saving()).isCloseTo(58, within(1e-9));
  }

  @Test
  void runsOnBraidsPlanShowTheGainAndPromiseNoMore() throws IOException {
    ran("SELECT * FROM nightly", 60, false);
    ran("SELECT * FROM nightly", 20, true);
    ran("SELECT * FROM nightly", 30, true);
    HistoryAdvice advice = advice(0.5);
    assertThat(advice.saving()).isEqualTo(30);
    assertThat(AdviceText.of(advice, false)).contains("60.0 s -> 25.0 s", "70.0 s less");
  }

  private void ran(String sql, double seconds, boolean rewritten) {
    history.add(new Run("2024-01-31 02:00:00", null, sql, seconds, rewritten, false));
  }

  /** For the queries from the longest down, what each is estimated to cost if Hive's costs 1. */
  private HistoryAdvice advice(double... costs) throws IOException {
    List<QueryAdvice> queries = new ArrayList<>();
    for (QueryGroup group : history.groups()) {
      String plan =
          """
          {"STAGE PLANS": {"Braid": {"Braid Report":
            {"rewritten:": true, "estimated cost before:": 1, "estimated cost after:": %s}}}}
          """
              .formatted(costs[queries.size()]);
      Compiled compiled = new Compiled(group.sql(), new ObjectMapper().readTree(plan));
      queries.add(new QueryAdvice(group, List.of(compiled), null));
    }
    return new HistoryAdvice(history, queries);
  }
}
