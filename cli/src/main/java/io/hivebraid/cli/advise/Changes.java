package io.hivebraid.cli.advise;

import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.plan.ParsedReport.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Sums up what Braid does to some queries, in one cell of a table. */
final class Changes {
  /** The kinds of rewrite, from the one that changes a plan most. */
  private static final List<String> KINDS =
      List.of(
          "skew",
          "multiway",
          "job-flow",
          "transit",
          "cell shuffle",
          "input",
          "broadcast join",
          "top rows");

  private static final int LONGEST = 110;

  private Changes() {}

  static String of(List<ParsedReport> reports) {
    List<Finding> applied =
        reports.stream()
            .filter(ParsedReport::rewritten)
            .flatMap(report -> report.applied().stream())
            .sorted(Comparator.comparingInt(finding -> KINDS.indexOf(finding.kind())))
            .toList();
    if (!applied.isEmpty()) {
      return cut(applied.get(0).change())
          + (applied.size() == 1 ? "" : "; " + (applied.size() - 1) + " more");
    }
    return Stream.concat(
            reports.stream().map(ParsedReport::standsAside).filter(Objects::nonNull),
            reports.stream().flatMap(report -> report.declined().stream()).map(Finding::cause))
        .findFirst()
        .map(reason -> "none: " + cut(reason))
        .orElse("none: it has no shuffle of its own");
  }

  static String cut(String text) {
    return StringUtils.abbreviate(StringUtils.normalizeSpace(text), LONGEST);
  }
}
