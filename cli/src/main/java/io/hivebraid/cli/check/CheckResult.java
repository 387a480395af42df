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
public record CheckResult(
    String query,
    boolean rewritten,
    long rows,
    boolean byChecksums,
    double stockSeconds,
    double braidSeconds,
    Optional<String> difference) {

  /** A table of all, then each difference, then a summary. */
  public static String text(List<CheckResult> verdicts) {
    StringBuilder text = new StringBuilder();
    text.append(
        new Table<>(verdicts)
            .text("Query", CheckResult::query)
            .text("Rewritten", verdict -> verdict.rewritten ? "yes" : "no")
            .figure("Stock", verdict -> Figures.seconds(verdict.stockSeconds))
            .figure("Braid", verdict -> Figures.seconds(verdict.braidSeconds))
            .figure("Rows", CheckResult::rows)
            .text("Result", CheckResult::result));
    List<CheckResult> differing = verdicts.stream().filter(CheckResult::differs).toList();
    differing.forEach(
        each -> text.append("\n\n" + each.query + ": " + each.difference.orElseThrow()));
    return text
        + "\n\n%d compared, %d rewritten, %d different."
            .formatted(
                verdicts.size(),
                verdicts.stream().filter(CheckResult::rewritten).count(),
                differing.size());
  }

  public boolean differs() {
    return difference.isPresent();
  }

  private String result() {
    return (differs() ? "DIFFERENT" : "equal") + (byChecksums ? " (checksums)" : "");
  }
}
