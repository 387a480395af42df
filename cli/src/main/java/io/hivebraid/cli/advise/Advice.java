package io.hivebraid.cli.advise;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.plan.ParsedReport.Totals;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What Braid would do for one script. */
@JsonPropertyOrder({"script", "saving", "before", "after"})
public record Advice(String script, List<Query> queries) {
  /** The report on the statement at one line. */
  public record Query(int line, ParsedReport report) {}

  /** The greatest saving first. */
  public static List<Advice> ranked(Map<String, List<Query>> scripts) {
    return scripts.entrySet().stream()
        .map(script -> new Advice(script.getKey(), script.getValue()))
        .sorted(
            Comparator.comparingDouble(Advice::saving)
                .thenComparing(Advice::isRewritten)
                .reversed())
        .toList();
  }

  /** Estimated seconds of task time. */
  @JsonProperty
  public double saving() {
    return Math.round(100 * (before().cost() - after().cost())) / 100.0;
  }

  @JsonProperty
  public Totals before() {
    return queries.stream().map(query -> query.report.before()).reduce(Totals.NONE, Totals::plus);
  }

  @JsonProperty
  public Totals after() {
    return queries.stream().map(query -> query.report.after()).reduce(Totals.NONE, Totals::plus);
  }

  @JsonProperty
  public boolean isRewritten() {
    return queries.stream().anyMatch(query -> query.report.rewritten());
  }
}
