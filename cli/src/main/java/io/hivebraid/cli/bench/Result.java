package io.hivebraid.cli.bench;

import io.hivebraid.cli.rows.ResultRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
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
