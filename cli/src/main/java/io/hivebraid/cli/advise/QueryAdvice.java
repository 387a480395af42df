package io.hivebraid.cli.advise;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.hivebraid.cli.history.QueryGroup;
import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Sql;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.text.Figures;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.thrift.transport.TTransportException;

/**
 * What Braid would do for one query of a log.
 *
 * @param plans its plan, or those of the queries inside it; none if it did not compile
 * @param problem why it did not compile, or null
 */
@JsonPropertyOrder({"sql", "database", "runs", "seconds", "shareSaved", "saving"})
public record QueryAdvice(
    @JsonIgnore QueryGroup group, @JsonIgnore List<Compiled> plans, String problem) {
  private static final int LABEL_LENGTH = 60;

  /** Compiles one of the group's statements, in {@code database} if the log names none. */
  public static QueryAdvice of(Session session, QueryGroup group, String database)
      throws SQLException {
    if (group.sql().contains("\uFFFD")) {
      return new QueryAdvice(group, List.of(), "the log has it in another charset; see --encoding");
    }
    try {
      session.execute("USE " + Sql.name(Objects.requireNonNullElse(group.database(), database)));
      return new QueryAdvice(group, Compiled.of(session, group.statement()), null);
    } catch (SQLException e) {
      if (e.getCause() instanceof TTransportException) {
        throw e;
      }
      return new QueryAdvice(group, List.of(), HiveErrors.summary(e));
    }
  }

  @JsonProperty
  public String sql() {
    return group.sql();
  }

  @JsonProperty
  public String database() {
    return group.database();
  }

  @JsonProperty
  public int runs() {
    return group.runs();
  }

  /** As measured, for all runs. */
  @JsonProperty
  public double seconds() {
    return group.seconds();
  }

  /** Of the estimated cost, from 0 to 1. */
  @JsonProperty
  public double shareSaved() {
    double before = reports().stream().mapToDouble(report -> report.before().cost()).sum();
    double after = reports().stream().mapToDouble(report -> report.after().cost()).sum();
    return isRewritten() && before > 0 ? Math.max(0, 1 - after / before) : 0;
  }

  /** That share of the seconds of the runs that were on Hive's plan. */
  @JsonProperty
  public double saving() {
    return shareSaved() * (group.seconds() - group.rewrittenSeconds());
  }

  /** The mean seconds of the runs on Hive's plan, or null if there was none. */
  @JsonProperty
  public Double secondsWithoutBraid() {
    int runs = group.runs() - group.rewrittenRuns();
    return runs == 0 ? null : (group.seconds() - group.rewrittenSeconds()) / runs;
  }

  /** The mean seconds of the runs on Braid's plan, or null if there was none. */
  @JsonProperty
  public Double secondsWithBraid() {
    return group.rewrittenRuns() == 0 ? null : group.rewrittenSeconds() / group.rewrittenRuns();
  }

  @JsonProperty
  public boolean isRewritten() {
    return reports().stream().anyMatch(ParsedReport::rewritten);
  }

  @JsonProperty
  public List<ParsedReport> reports() {
    return plans.stream().map(Compiled::report).toList();
  }

  /** The start of its text, on one line. */
  public String label() {
    return StringUtils.abbreviate(
        StringUtils.normalizeSpace(group.statement().sql()), LABEL_LENGTH);
  }

  /** What a run took without and with Braid, if the log has any with it; or else nothing. */
  public String measured() {
    if (secondsWithBraid() == null) {
      return "";
    }
    Double without = secondsWithoutBraid();
    return (without == null ? "" : Figures.duration(without) + " -> ")
        + Figures.duration(secondsWithBraid());
  }

  /** The seconds that the runs on Braid's plan took less than the others, which may be negative. */
  public double measuredSaving() {
    return secondsWithBraid() == null || secondsWithoutBraid() == null
        ? 0
        : group.rewrittenRuns() * (secondsWithoutBraid() - secondsWithBraid());
  }

  /** The main rewrite, or the reason for none. */
  public String change() {
    return problem == null ? Changes.of(reports()) : "not compiled: " + Changes.cut(problem);
  }
}
