package io.hivebraid.qtest.fuzz;

import io.hivebraid.qtest.fuzz.Judgement.Verdict;
import java.sql.SQLException;
import java.util.List;

/** Compares Braid with stock Hive, and narrows a failure down. */
record Referee(Runner runner) {
  /** Each attempt costs two runs. */
  private static final int MOST_SHRINK_ATTEMPTS = 5;

  /** Runs both with the reducers of each layout, up to the first under which they do not agree. */
  Judgement compare(Query query, List<Spread> layouts) throws SQLException {
    Judgement finding = null;
    for (Spread layout : layouts) {
      finding = compare(query, layout);
      if (finding.verdict() != Verdict.SAME) {
        break;
      }
    }
    return finding;
  }

  /** Looks for a subquery that fails too, and then for a layout without the memory limit. */
  Judgement shrink(Judgement failure, List<Query> parts) throws SQLException {
    Judgement smallest = failure;
    for (Query part : parts.subList(0, Math.min(parts.size(), MOST_SHRINK_ATTEMPTS))) {
      Judgement attempt = compare(part, failure.layout());
      if (attempt.verdict() == failure.verdict()) {
        smallest = attempt;
        break;
      }
    }
    if (failure.layout().memory() == 0) {
      return smallest;
    }
    Judgement attempt = compare(smallest.query(), failure.layout().withoutMemoryLimit());
    return attempt.verdict() == failure.verdict() ? attempt : smallest;
  }

  private Judgement compare(Query query, Spread layout) throws SQLException {
    Answer stock = runner.runStock(query.with(layout.reducerSettings()));
    Answer braid = stock.failed() ? stock : runner.runBraid(query.with(layout.settings()));
    if (braid.failed()) {
      Verdict verdict = stock.failed() ? Verdict.SKIPPED : Verdict.FAULT;
      Judgement failure = new Judgement(verdict, query, layout, stock, braid, "");
      return KnownFault.of(braid)
          .filter(fault -> stock.failed() || !fault.failsOnVectors())
          .map(failure::known)
          .orElse(failure);
    }
    if (braid.sameAs(stock)) {
      return new Judgement(Verdict.SAME, query, layout, stock, braid, "");
    }
    Judgement difference = new Judgement(Verdict.DIFFERENCE, query, layout, stock, braid, "");
    for (KnownFault fault : KnownFault.values()) {
      if (fault.explains(runner, difference)) {
        return difference.known(fault);
      }
    }
    return difference;
  }
}
