package io.hivebraid.cli.plan;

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
    String findings = findings(report);
    return text + (findings.isEmpty() ? "" : "\nFound:\n" + findings.indent(2));
  }

  /** A few lines for each rewrite, made or not, and for each assumption. */
  public static String findings(ParsedReport report) {
    StringBuilder text = new StringBuilder();
    report.applied().forEach(finding -> text.append("applied   " + finding.title() + "\n"));
    for (ParsedReport.Finding finding : report.declined()) {
      text.append("declined  " + finding.title() + "\n");
      text.append("          since " + finding.reason() + "\n");
      text.append(finding.remedy() == null ? "" : "          try: " + finding.remedy() + "\n");
    }
    report.assumptions().forEach(assumption -> text.append("assumed   " + assumption + "\n"));
    return text.toString();
  }
}
