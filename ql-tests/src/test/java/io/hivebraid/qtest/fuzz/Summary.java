package io.hivebraid.qtest.fuzz;

import io.hivebraid.qtest.fuzz.Judgement.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The totals of one run. */
final class Summary {
  private record Entry(
      int index,
      Verdict verdict,
      boolean rewritten,
      boolean spread,
      boolean hasRows,
      Set<Shape> shapes) {}

  private static final Pattern SPREAD = Pattern.compile("skew of [^;]*: applied");

  private final List<Entry> entries = new ArrayList<>();

  void add(Generator.Case drawn, Judgement finding) {
    boolean rewritten = finding.braid().isRewritten();
    boolean hasRows = !finding.stock().rows().isEmpty();
    entries.add(
        new Entry(
            drawn.index(),
            finding.verdict(),
            rewritten,
            SPREAD.matcher(finding.braid().report()).find(),
            hasRows,
            drawn.shapes()));
  }

  /** The indexes of the queries that got the verdict. */
  List<Integer> queries(Verdict verdict) {
    return entries.stream().filter(e -> e.verdict() == verdict).map(Entry::index).toList();
  }

  /** Of the queries that stock Hive could run. */
  long percentRewritten() {
    return percent(Entry::rewritten);
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(List.of("rewritten, by shape:"));
    for (Shape shape : Shape.values()) {
      long drawn = compared(e -> e.shapes().contains(shape));
      long rewritten = compared(e -> e.shapes().contains(shape) && e.rewritten());
      if (drawn > 0) {
        lines.add("  %-24s %4d of %d".formatted(shape, rewritten, drawn));
      }
    }
    lines.add("queries: " + entries.size());
    lines.add("rewritten: %d (%d%%)".formatted(compared(Entry::rewritten), percentRewritten()));
    lines.add("with skew handled: " + compared(Entry::spread));
    lines.add("with rows: %d (%d%%)".formatted(compared(Entry::hasRows), percent(Entry::hasRows)));
    lines.add(listed("skipped", Verdict.SKIPPED));
    lines.add(listed("known faults of stock Hive", Verdict.KNOWN));
    lines.add(listed("differences", Verdict.DIFFERENCE));
    lines.add(listed("faults", Verdict.FAULT));
    return String.join("\n", lines);
  }

  private String listed(String label, Verdict verdict) {
    List<Integer> indexes = queries(verdict);
    return label + ": " + indexes.size() + (indexes.isEmpty() ? "" : " " + indexes);
  }

  private long compared(Predicate<Entry> wanted) {
    return entries.stream().filter(e -> e.verdict() != Verdict.SKIPPED).filter(wanted).count();
  }

  private long percent(Predicate<Entry> wanted) {
    return 100 * compared(wanted) / Math.max(1, compared(e -> true));
  }
}
