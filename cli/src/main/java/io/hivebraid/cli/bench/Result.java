package io.hivebraid.cli.bench;

import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.rows.RowComparison;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How one race went. */
public final class Result {
  final String name;
  final List<Entrant> entrants = new ArrayList<>();
  final Set<Side> compared = EnumSet.noneOf(Side.class);
  final Set<Side> wrong = EnumSet.noneOf(Side.class);
  ResultRows expected;

  Result(String name) {
    this.name = name;
  }

  /** What stock Hive answered, if it finished. */
  public ResultRows stockRows() {
    return expected == null ? ResultRows.NONE : expected;
  }

  /** Whether any run of Braid gave other rows than stock Hive. */
  public boolean braidDiffers() {
    return wrong.contains(Side.BRAID);
  }

  /** Whether Braid failed with some choice of join, or stock Hive with every one. */
  public boolean failed() {
    return of(Side.BRAID).anyMatch(entrant -> entrant.error != null)
        || of(Side.STOCK).allMatch(entrant -> entrant.error != null);
  }

  /** Holds an entrant's rows to the first of stock Hive, and says what is amiss, if anything. */
  Optional<String> compare(Entrant entrant, ResultRows rows) {
    if (expected == null) {
      expected = entrant.side == Side.STOCK ? rows : null;
      return Optional.empty();
    }
    compared.add(entrant.side);
    // As bags, since ORDER BY leaves the order of ties open.
    return RowComparison.difference(expected, rows, false)
        .map(difference -> blame(entrant, rows, difference));
  }

  private String blame(Entrant entrant, ResultRows rows, String difference) {
    if (entrant.side == Side.STOCK) {
      // Hive's hash join can lose rows, and a time for the wrong answer is no baseline.
      entrant.error = "its rows differ from those of Hive's default plan: " + difference;
      entrant.wrongRows = rows;
      return "left out, as " + entrant.error;
    } else if (sharesStockFault(entrant, rows)) {
      entrant.wrongRows = rows;
      return "left out, as it has the wrong rows that stock Hive has with these joins";
    }
    wrong.add(entrant.side);
    return "the rows differ from stock Hive's: " + difference;
  }

  private boolean sharesStockFault(Entrant entrant, ResultRows rows) {
    return of(Side.STOCK)
        .filter(stock -> stock.join == entrant.join && stock.wrongRows != null)
        .anyMatch(stock -> RowComparison.difference(stock.wrongRows, rows, false).isEmpty());
  }

  boolean hasTime(Side side) {
    return of(side).anyMatch(Entrant::finished);
  }

  Stream<Entrant> of(Side side) {
    return entrants.stream().filter(entrant -> entrant.side == side);
  }

  /** The fastest that finished; failing that, one that ran out of time; or else any. */
  Entrant best(Side side) {
    return of(side)
        .min(
            Comparator.comparing(
                    (Entrant entrant) -> entrant.error != null || entrant.wrongRows != null)
                .thenComparing(entrant -> entrant.timedOut ? Double.MAX_VALUE : entrant.time()))
        .orElseThrow();
  }
}
