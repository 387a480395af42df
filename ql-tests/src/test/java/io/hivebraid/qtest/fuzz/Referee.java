package io.hivebraid.qtest.fuzz;

import io.hivebraid.qtest.fuzz.Finding.Verdict;
import java.sql.SQLException;
import java.util.List;

/** Compares Braid with stock Hive, and narrows a failure down. */
record Referee(Runner runner) {
  /** Each attempt costs two runs. */
  private static final int MOST_SHRINK_ATTEMPTS = 5;

  /** Runs both with the reducers of each layout, up to the first under which they do not agree. */
  Finding compare(Query query, List<Layout> layouts) throws SQLException {
    Finding finding = null;
    for (Layout layout : layouts) {
      finding = compare(query, layout);
      if (finding.verdict() != Verdict.SAME) {
        break;
      }
    }
    return finding;
  }

  /** Looks for a subquery that fails too, and then for a layout without the memory limit. */
  Finding shrink(Finding failure, List<Query> parts) throws SQLException {
    Finding smallest = failure;
    for (Query part : parts.subList(0, Math.min(parts.size(), MOST_SHRINK_ATTEMPTS))) {
      Finding attempt = compare(part, failure.layout());
      if (attempt.verdict() == failure.verdict()) {
        smallest = attempt;
        break;
      }
    }
    if (failure.layout().memory() == 0) {
      return smallest;
    }
    Finding attempt = compare(smallest.query(), failure.layout().withoutMemoryLimit());
    return attempt.verdict() == failure.verdict() ? attempt : smallest;
  }

  private Finding compare(Query query, Layout layout) throws SQLException {
    Answer stock = runner.runStock(query.with(layout.reducerSettings()));
    Answer braid = stock.failed() ? stock : runner.runBraid(query.with(layout.settings()));
    if (braid.failed()) {
      Verdict verdict = stock.failed() ? Verdict.SKIPPED : Verdict.FAULT;
      Finding failure = new Finding(verdict, query, layout, stock, braid, "");
      return KnownFault.of(braid)
          .filter(fault -> stock.failed() || !fault.failsOnVectors())
          .map(failure::known)
          .orElse(failure);
    }
    if (braid.sameAs(stock)) {
      return new Finding(Verdict.SAME, query, layout, stock, braid, "");
    }
    Finding difference = new Finding(Verdict.DIFFERENCE, query, layout, stock, braid, "");
    for (KnownFault fault : KnownFault.values()) {
      if (fault.explains(runner, difference)) {
        return difference.known(fault);
      }
    }
    return difference;
  }
}
