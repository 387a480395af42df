package io.hivebraid.cli.check;

import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.text.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * How the rows of one query, or of one destination of a write, compare.
 *
 * @param query where it stands
 * @param rewritten whether Braid changed the plan that was compared
 * @param rows what the comparison found; empty if there was none
 * @param unchecked what the comparison does not vouch for
 */
public record CheckResult(
    String query,
    boolean rewritten,
    double stockSeconds,
    double braidSeconds,
    Optional<Rows> rows,
    Optional<String> unchecked) {
  /**
   * Two results.
   *
   * @param count how many rows stock Hive gave
   * @param difference how Braid's differ, if they do
   */
  public record Rows(long count, boolean byChecksums, Optional<String> difference) {}

  /** For a statement that was not run. */
  public static CheckResult notChecked(String query, String reason) {
    return new CheckResult(query, false, 0, 0, Optional.empty(), Optional.of(reason));
  }

  /** A table of all, then each difference and what was not checked, then a summary. */
  public static String text(List<CheckResult> verdicts) {
    StringBuilder text = new StringBuilder();
    text.append(
        new Table<>(verdicts)
            .text("Query", CheckResult::query)
            .text("Rewritten", ifCompared(verdict -> verdict.rewritten ? "yes" : "no"))
            .figure("Stock", ifCompared(verdict -> Figures.seconds(verdict.stockSeconds)))
            .figure("Braid", ifCompared(verdict -> Figures.seconds(verdict.braidSeconds)))
            .figure("Rows", ifCompared(verdict -> verdict.rows.orElseThrow().count))
            .text("Result", CheckResult::result));
    for (CheckResult verdict : verdicts) {
      String heading = "\n\n" + verdict.query + ": ";
      verdict.rows.flatMap(Rows::difference).ifPresent(how -> text.append(heading + how));
      verdict.unchecked.ifPresent(what -> text.append(heading + "not checked: " + what));
    }
    return text
        + "\n\n%d compared, %d rewritten, %d different%s%s."
            .formatted(
                count(verdicts, CheckResult::isCompared),
                count(verdicts, CheckResult::rewritten),
                count(verdicts, CheckResult::differs),
                ifAny(count(verdicts, CheckResult::isEmpty), "with no rows to compare"),
                ifAny(count(verdicts, each -> each.unchecked.isPresent()), "not fully checked"));
  }

  public boolean isCompared() {
    return rows.isPresent();
  }

  public boolean differs() {
    return rows.flatMap(Rows::difference).isPresent();
  }

  /** The same, with something more that it does not vouch for. */
  CheckResult except(String what) {
    String all = unchecked.map(earlier -> earlier + "; ").orElse("") + what;
    return new CheckResult(query, rewritten, stockSeconds, braidSeconds, rows, Optional.of(all));
  }

  /** The verdict in a few words. */
  public String result() {
    if (!isCompared()) {
      return "not checked";
    } else if (isEmpty()) {
      return "no rows";
    }
    return (differs() ? "DIFFERENT" : unchecked.isPresent() ? "equal in part" : "equal")
        + (rows.orElseThrow().byChecksums ? " (checksums)" : "");
  }

  private boolean isEmpty() {
    return isCompared() && !differs() && rows.orElseThrow().count == 0;
  }

  private static Function<CheckResult, Object> ifCompared(Function<CheckResult, Object> cell) {
    return verdict -> verdict.isCompared() ? cell.apply(verdict) : "";
  }

  private static long count(List<CheckResult> verdicts, Predicate<CheckResult> test) {
    return verdicts.stream().filter(test).count();
  }

  private static String ifAny(long count, String what) {
    return count == 0 ? "" : ", " + count + " " + what;
  }
}
