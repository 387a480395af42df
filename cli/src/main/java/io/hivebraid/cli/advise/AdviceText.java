package io.hivebraid.cli.advise;

import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.plan.ParsedReport.Totals;
import io.hivebraid.cli.plan.PlanText;
import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.text.Table;
import java.util.List;
import java.util.function.Function;

/** Ranked advice for a terminal: the table, and then each query's findings if they are wanted. */
public final class AdviceText {
  private static final String DETAILS = "\n--details lists every rewrite, reason and remedy.";

  private AdviceText() {}

  /** Of scripts that are ranked already. */
  public static String of(List<Advice> ranked, boolean withDetails) {
    Table<Advice> table =
        new Table<>(ranked)
            .text("Script", Advice::script)
            .figure(
                "Saving", advice -> advice.isRewritten() ? Figures.seconds(advice.saving()) : "")
            .figure("Cost", estimate(totals -> Figures.seconds(totals.cost())))
            .figure("Scans", change(Totals::scans))
            .figure("Shuffles", change(Totals::shuffles))
            .figure("Shuffled", estimate(totals -> Figures.bytes(totals.shuffledBytes())))
            .text(
                "Rewrites",
                advice -> Changes.of(advice.queries().stream().map(Advice.Query::report).toList()));
    StringBuilder details = new StringBuilder();
    for (Advice advice : ranked) {
      advice
          .queries()
          .forEach(
              query ->
                  details.append(details(advice.script() + ":" + query.line(), query.report())));
    }
    return "%s\n\nBraid would rewrite %d of %s. Saving and cost are estimated task time.%s"
        .formatted(
            table,
            ranked.stream().filter(Advice::isRewritten).count(),
            Figures.count(ranked.size(), "script"),
            withDetails ? details : DETAILS);
  }

  /** Of a log's queries. */
  public static String of(HistoryAdvice advice, boolean withDetails) {
    List<QueryAdvice> queries = advice.queries();
    Table<QueryAdvice> table =
        new Table<>(queries)
            .figure("Rank", query -> queries.indexOf(query) + 1)
            .text("Query", QueryAdvice::label)
            .figure("Runs", QueryAdvice::runs)
            .figure("Time", query -> Figures.duration(query.seconds()))
            .figure("Share saved", ifRewritten(query -> Figures.percent(query.shareSaved(), 1)))
            .figure("Saving", ifRewritten(query -> Figures.duration(query.saving())));
    if (queries.stream().anyMatch(query -> query.secondsWithBraid() != null)) {
      table.figure("A run, without -> with Braid", QueryAdvice::measured);
    }
    table.text("Rewrites", QueryAdvice::change);
    StringBuilder details = new StringBuilder();
    for (QueryAdvice query : queries) {
      String heading = "Query " + (queries.indexOf(query) + 1);
      query.reports().forEach(report -> details.append(details(heading, report)));
      if (query.problem() != null) {
        details.append(details(heading, ParsedReport.leftAlone(query.problem())));
      }
    }
    return "%s\n\n%s\nTime is measured. The share saved is estimated, and the saving is their product.%s"
        .formatted(table, String.join("\n", advice.summary()), withDetails ? details : DETAILS);
  }

  private static String details(String heading, ParsedReport report) {
    String lines =
        report.standsAside() == null
            ? PlanText.findings(report)
            : "left alone: " + report.standsAside();
    return lines.isEmpty() ? "" : "\n\n" + heading + "\n" + lines.indent(2).stripTrailing();
  }

  private static Function<Advice, Object> change(Function<Totals, Object> figure) {
    return advice ->
        figure.apply(advice.before())
            + (advice.isRewritten() ? " -> " + figure.apply(advice.after()) : "");
  }

  private static Function<Advice, Object> estimate(Function<Totals, Object> figure) {
    return advice -> advice.isRewritten() ? change(figure).apply(advice) : "";
  }

  private static Function<QueryAdvice, Object> ifRewritten(Function<QueryAdvice, Object> cell) {
    return query -> query.isRewritten() ? cell.apply(query) : "";
  }
}
