package io.hivebraid.cli.advise;

import io.hivebraid.cli.history.History;
import io.hivebraid.cli.history.QueryGroup;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.text.Figures;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What Braid would do for the queries of a log.
 *
 * @param queries those that were tried, the greatest saving first
 */
public record HistoryAdvice(History history, List<QueryAdvice> queries) {
  /**
   * A reason for declining.
   *
   * @param queries how many it was given for
   * @param seconds their measured time
   */
  public record Reason(String text, List<String> remedies, int queries, double seconds) {}

  /** Ranks the queries. */
  public HistoryAdvice {
    queries =
        queries.stream()
            .sorted(Comparator.comparingDouble(QueryAdvice::saving).reversed())
            .toList();
  }

  /** Compiles the {@code most} longest queries, and runs none. */
  public static HistoryAdvice of(
      Session session, History history, int most, Consumer<String> progress) throws SQLException {

    String database = session.currentDatabase();
    List<QueryGroup> groups = history.groups().stream().limit(most).toList();
    List<QueryAdvice> queries = new ArrayList<>();
    for (QueryGroup group : groups) {
      if (queries.size() % 10 == 0) {
        progress.accept("Compiling query " + (queries.size() + 1) + " of " + groups.size());
      }
      queries.add(QueryAdvice.of(session, group, database));
    }

    return new HistoryAdvice(history, queries);
  }

  /** The measured time of the queries that Braid would rewrite. */
  public double touchedSeconds() {
    return seconds(QueryAdvice::isRewritten);
  }

  /** That of the queries that it would leave as they are. */
  public double untouchedSeconds() {
    return seconds(query -> query.problem() == null && !query.isRewritten());
  }

  /** The estimate for all queries. */
  public double saving() {
    return queries.stream().mapToDouble(QueryAdvice::saving).sum();
  }

  /** A few sentences on the log, the estimate, and what was left out. */
  public List<String> summary() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "From %s to %s, %s took %s."
            .formatted(
                history.from(),
                history.to(),
                Figures.count(history.runs(), "statement"),
                Figures.duration(history.seconds())));
    lines.add(
        "Braid would rewrite %d of the %,d distinct queries, which took %s of that time, and save about %s."
            .formatted(
                queries.stream().filter(QueryAdvice::isRewritten).count(),
                history.groups().size(),
                Figures.percent(touchedSeconds(), history.seconds()),
                Figures.duration(saving())));
    double gained = queries.stream().mapToDouble(QueryAdvice::measuredSaving).sum();
    if (gained != 0) {
      lines.add(
          "The runs that Braid has already rewritten took %s %s than at the pace of the other runs of the same queries."
              .formatted(Figures.duration(Math.abs(gained)), gained > 0 ? "less" : "more"));
    }
    leftOut(
        lines,
        queries.stream().filter(query -> query.problem() != null).count(),
        "Queries that did not compile");
    leftOut(lines, history.groups().size() - queries.size(), "Shorter queries that --top left out");
    leftOut(lines, history.forgottenGroups(), "Short queries that were dropped to save memory");
    leftOut(lines, history.failedRuns(), "Runs that failed, and are not counted");
    return lines;
  }

  /** The commonest first. Those that differ only in their figures count as one. */
  public List<Reason> reasons() {
    Map<String, Reason> reasons = new LinkedHashMap<>();
    for (QueryAdvice query : queries) {
      Map<String, Reason> own = new LinkedHashMap<>();
      for (ParsedReport report : query.reports()) {
        if (report.standsAside() != null) {
          note(own, query, report.standsAside(), null);
        }
        report.declined().forEach(finding -> note(own, query, finding.cause(), finding.remedy()));
      }
      own.forEach((key, reason) -> reasons.merge(key, reason, HistoryAdvice::sum));
    }
    return reasons.values().stream()
        .sorted(Comparator.comparingInt(Reason::queries).thenComparing(Reason::seconds).reversed())
        .toList();
  }

  private static void note(Map<String, Reason> own, QueryAdvice query, String text, String remedy) {
    own.putIfAbsent(
        text.replaceAll("[\\d,]+", ""),
        new Reason(text, Stream.ofNullable(remedy).toList(), 1, query.seconds()));
  }

  private static Reason sum(Reason one, Reason other) {
    return new Reason(
        one.text,
        Stream.concat(one.remedies.stream(), other.remedies.stream()).distinct().toList(),
        one.queries + other.queries,
        one.seconds + other.seconds);
  }

  private static void leftOut(List<String> lines, long count, String what) {
    if (count > 0) {
      lines.add(String.format(Locale.ROOT, "%s: %,d.", what, count));
    }
  }

  private double seconds(Predicate<QueryAdvice> test) {
    return queries.stream().filter(test).mapToDouble(QueryAdvice::seconds).sum();
  }
}
