package io.hivebraid.qtest.fuzz;

import io.hivebraid.qtest.fuzz.Finding.Verdict;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Compares Braid with stock Hive, and narrows a failure down. */
record Referee(Runner runner) {
  /** Each attempt costs two runs. */
  private static final int MOST_SHRINK_ATTEMPTS = 5;

  /** Runs stock Hive once and Braid under each layout, up to the first that does not agree. */
  Finding compare(Query query, List<Layout> layouts) throws SQLException {
    Answer stock = runner.runStock(query);
    Finding finding = new Finding(Verdict.SKIPPED, query, layouts.get(0), stock, stock, "");
    for (Layout layout : stock.failed() ? List.<Layout>of() : layouts) {
      Answer braid = runner.runBraid(query, layout);
      if (!braid.sameAs(stock)) {
        Verdict verdict = braid.failed() ? Verdict.FAULT : Verdict.DIFFERENCE;
        return blame(new Finding(verdict, query, layout, stock, braid, ""));
      }
      finding = new Finding(Verdict.SAME, query, layout, stock, braid, "");
    }
    return finding;
  }

  /** Looks for a subquery that fails too, and then for a layout without the memory limit. */
  Finding shrink(Finding failure, List<Query> parts) throws SQLException {
    Finding smallest = failure;
    for (Query part : parts.subList(0, Math.min(parts.size(), MOST_SHRINK_ATTEMPTS))) {
      Finding attempt = compare(part, List.of(failure.layout()));
      if (attempt.verdict() == failure.verdict()) {
        smallest = attempt;
        break;
      }
    }
    if (failure.layout().memory() == 0) {
      return smallest;
    }
    Finding attempt = compare(smallest.query(), List.of(failure.layout().withoutMemoryLimit()));
    return attempt.verdict() == failure.verdict() ? attempt : smallest;
  }

  /** Stock Hive has bugs too. Braid is cleared only where stock Hive is seen to have one. */
  private Finding blame(Finding failure) throws SQLException {
    Query query = failure.query();
    Map<String, String> reducers = failure.layout().reducerSetting();
    if (runner.runStock(query.with(reducers)).sameAs(failure.braid())) {
      return failure.cleared("stock Hive gives Braid's answer under " + reducers);
    }
    if (failure.braid().failed()) {
      // That some other plan fails as well is no excuse for a fault.
      return failure;
    }
    for (Map<String, String> variation : HiveSettings.otherPlans(query.settings())) {
      Query varied = query.with(variation);
      Answer other = runner.runStock(varied);
      if (other.sameAs(failure.braid())) {
        return failure.cleared("stock Hive gives Braid's answer under " + variation);
      }
      // Braid keeps some of Hive's operators and replaces others, so may show a part of the bug.
      if (!other.failed()
          && !other.sameAs(failure.stock())
          && runner.runBraid(varied, failure.layout()).sameAs(other)) {
        return failure.cleared("both agree on a third answer under " + variation);
      }
    }
    return failure;
  }
}
