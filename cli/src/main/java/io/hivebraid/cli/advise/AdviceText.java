package io.hivebraid.cli.advise;

import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.plan.ParsedReport.Finding;
import io.hivebraid.cli.plan.ParsedReport.Totals;
import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.text.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ranked advice for a terminal: each query's findings, and last the table. */
public final class AdviceText {
  private AdviceText() {}

  /** Of scripts that are ranked already. */
  public static String of(List<Advice> ranked) {
    StringBuilder text = new StringBuilder();
    for (Advice advice : ranked) {
      advice.queries().forEach(query -> describe(advice.script(), query, text));
    }
    Table<Advice> table =
        new Table<>(ranked)
            .text("Script", Advice::script)
            .figure(
                "Saving", advice -> advice.isRewritten() ? Figures.seconds(advice.saving()) : "")
            .figure("Cost", estimate(totals -> Figures.seconds(totals.cost())))
            .figure("Scans", change(Totals::scans))
            .figure("Shuffles", change(Totals::shuffles))
            .figure("Shuffled", estimate(totals -> Figures.bytes(totals.shuffledBytes())))
            .text("Rewrites", AdviceText::rewrites);
    return "%s%s\n\nBraid would rewrite %d of %s. Saving and cost are estimated task time."
        .formatted(
            text,
            table,
            ranked.stream().filter(Advice::isRewritten).count(),
            Figures.count(ranked.size(), "script"));
  }

  private static void describe(String script, Advice.Query query, StringBuilder text) {
    ParsedReport report = query.report();
    List<String> lines = new ArrayList<>();
    if (report.standsAside() != null) {
      lines.add("left alone: " + report.standsAside());
    }
    for (Finding finding : report.findings()) {
      lines.add((finding.applied() ? "applied   " : "declined  ") + finding.title());
      if (finding.reason() != null) {
        lines.add("          since " + finding.reason());
      }
      if (finding.remedy() != null) {
        lines.add("          try: " + finding.remedy());
      }
    }
    report.assumptions().forEach(assumption -> lines.add("assumed   " + assumption));
    if (!lines.isEmpty()) {
      text.append(
          "%s:%d\n%s\n".formatted(script, query.line(), String.join("\n", lines).indent(2)));
    }
  }

  private static Function<Advice, Object> change(Function<Totals, Object> figure) {
    return advice ->
        figure.apply(advice.before())
            + (advice.isRewritten() ? " -> " + figure.apply(advice.after()) : "");
  }

  private static Function<Advice, Object> estimate(Function<Totals, Object> figure) {
    return advice -> advice.isRewritten() ? change(figure).apply(advice) : "";
  }

  /** As in "input, transit, job-flow on l_partkey". A multiway join's keys would be too long. */
  private static String rewrites(Advice advice) {
    List<Finding> findings =
        advice.queries().stream()
            .filter(query -> query.report().rewritten() == advice.isRewritten())
            .flatMap(query -> query.report().findings().stream())
            .toList();
    if (!advice.isRewritten()) {
      long declined = findings.stream().filter(finding -> !finding.applied()).count();
      return declined == 0 ? "none" : "none, " + declined + " declined";
    }
    List<Finding> applied = findings.stream().filter(Finding::applied).toList();
    String keys =
        joined(applied.stream().filter(f -> !f.kind().equals("multiway")).map(Finding::key), "; ");
    return joined(applied.stream().map(Finding::kind), ", ")
        + (keys.isEmpty() ? "" : " on " + keys);
  }

  private static String joined(Stream<String> texts, String separator) {
    return texts.filter(Objects::nonNull).distinct().collect(Collectors.joining(separator));
  }
}
