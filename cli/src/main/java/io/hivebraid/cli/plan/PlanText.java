package io.hivebraid.cli.plan;

import java.util.Objects;
import java.util.stream.Stream;

/** A query's plan before and after, and what Braid found, for a terminal. */
public final class PlanText {
  private PlanText() {}

  /** Ends in a line break. */
  public static String of(Compiled query) {
    ParsedReport report = query.report();
    if (report.standsAside() != null) {
      return "Braid stands aside: " + report.standsAside() + "\n";
    }
    StringBuilder text =
        new StringBuilder("Hive's plan, with estimated bytes:\n")
            .append(query.before().text().indent(2));
    text.append(
        report.rewritten()
            ? "\nWith Braid:\n" + query.after().text().indent(2)
            : "\nBraid leaves it as it is.\n");
    text.append(report.findings().isEmpty() ? "" : "\nFound:\n");
    for (ParsedReport.Finding finding : report.findings()) {
      text.append(((finding.applied() ? "applied   " : "declined  ") + finding.title()).indent(2));
      Stream.of(finding.reason(), finding.remedy())
          .filter(Objects::nonNull)
          .forEach(line -> text.append(line.indent(14)));
    }
    return text.toString();
  }
}
