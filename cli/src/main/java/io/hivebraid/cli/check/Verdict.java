package io.hivebraid.cli.check;

import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.text.Table;
import java.util.List;
import java.util.Optional;

/**
 * How one query's rows compare.
 *
 * @param query where it stands
 * @param rewritten whether Braid changed the plan that was compared
 * @param rows how many stock Hive gave
 * @param difference how Braid's differ, if they do
 */
public record Verdict(
    String query,
    boolean rewritten,
    long rows,
    boolean byChecksums,
    double stockSeconds,
    double braidSeconds,
    Optional<String> difference) {

  /** A table of all, then each difference, then a summary. */
  public static String text(List<Verdict> verdicts) {
    StringBuilder text = new StringBuilder();
    text.append(
        new Table<>(verdicts)
            .text("Query", Verdict::query)
            .text("Rewritten", verdict -> verdict.rewritten ? "yes" : "no")
            .figure("Stock", verdict -> Figures.seconds(verdict.stockSeconds))
            .figure("Braid", verdict -> Figures.seconds(verdict.braidSeconds))
            .figure("Rows", Verdict::rows)
            .text("Result", Verdict::result));
    List<Verdict> differing = verdicts.stream().filter(Verdict::differs).toList();
    differing.forEach(
        each -> text.append("\n\n" + each.query + ": " + each.difference.orElseThrow()));
    return text
        + "\n\n%d compared, %d rewritten, %d different."
            .formatted(
                verdicts.size(),
                verdicts.stream().filter(Verdict::rewritten).count(),
                differing.size());
  }

  public boolean differs() {
    return difference.isPresent();
  }

  private String result() {
    return (differs() ? "DIFFERENT" : "equal") + (byChecksums ? " (checksums)" : "");
  }
}
