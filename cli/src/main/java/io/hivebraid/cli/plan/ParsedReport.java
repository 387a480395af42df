package io.hivebraid.cli.plan;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Braid's report on one statement, read from EXPLAIN FORMATTED.
 *
 * @param standsAside why Braid left the whole statement alone, or null
 * @param keptShuffles the shuffles that stay Hive's, each with its reason
 */
public record ParsedReport(
    boolean rewritten,
    String standsAside,
    Totals before,
    Totals after,
    List<Finding> findings,
    List<Finding> keptShuffles,
    List<String> assumptions) {
  private static final Pattern VERTEX = Pattern.compile(" \\((Map|Reducer|Stage)\\b[^)]*\\)");

  /**
   * What a plan does. Bytes and cost are 0 where Braid found nothing and so estimated nothing.
   *
   * @param cost estimated seconds of task time
   */
  public record Totals(int scans, int shuffles, long shuffledBytes, double cost) {
    /** No work at all. */
    public static final Totals NONE = new Totals(0, 0, 0, 0);

    static Totals read(JsonNode report, String when) {
      return new Totals(
          report.path("scans " + when + ":").asInt(),
          report.path("shuffles " + when + ":").asInt(),
          report.path("estimated shuffle bytes " + when + ":").asLong(),
          report.path("estimated cost " + when + ":").asDouble());
    }

    /** The work of both. */
    public Totals plus(Totals other) {
      return new Totals(
          scans + other.scans,
          shuffles + other.shuffles,
          shuffledBytes + other.shuffledBytes,
          cost + other.cost);
    }
  }

  /** One correlation or multiway join. Its key, reason and remedy may be null. */
  public record Finding(
      String kind,
      String meaning,
      String of,
      String key,
      boolean applied,
      String reason,
      String remedy,
      List<String> details,
      List<String> stages) {

    static Finding read(JsonNode finding) {
      return new Finding(
          finding.path("kind:").asText(),
          finding.path("meaning:").asText(finding.path("kind:").asText()),
          finding.path("of:").asText(),
          finding.path("key:").asText(null),
          !finding.path("outcome:").asText().equals("declined"),
          finding.path("reason:").asText(null),
          finding.path("remedy:").asText(null),
          texts(finding.path("details:")),
          List.of(StringUtils.splitByWholeSeparator(finding.path("stages:").asText(), ", ")));
    }

    /** What the rewrite does, as in "two steps in one reducer, on l_partkey". */
    public String change() {
      // A multiway join's keys would be too long.
      return meaning + (key == null || kind.equals("multiway") ? "" : ", on " + key);
    }

    /** Its reason, without the vertex that it is said of. */
    public String cause() {
      return reason.replaceFirst("^(Map|Reducer|Stage)\\b[^:]*: ", "");
    }

    /** What was found, in one line. */
    public String title() {
      return change() + " (" + kind + "): " + of;
    }
  }

  /** The report in {@code plan}, which was compiled with Braid on. */
  public static ParsedReport in(JsonNode plan) {
    JsonNode report = node(plan);
    return new ParsedReport(
        report.path("rewritten:").asBoolean(),
        report.isMissingNode()
            ? "the statement has no plan"
            : report.path("stands aside:").asText(null),
        Totals.read(report, "before"),
        Totals.read(report, "after"),
        findings(report.path("findings:")),
        findings(report.path("kept shuffles:")),
        texts(report.path("assumptions:")));
  }

  /** For a statement that was not compiled. */
  public static ParsedReport leftAlone(String reason) {
    return new ParsedReport(
        false, reason, Totals.NONE, Totals.NONE, List.of(), List.of(), List.of());
  }

  /** The rewrites that are made. */
  public List<Finding> applied() {
    return findings.stream().filter(Finding::applied).toList();
  }

  /** Those that are not, and then the shuffles that stay for some other reason. */
  public List<Finding> declined() {
    List<Finding> declined = new ArrayList<>(findings);
    declined.removeIf(Finding::applied);
    for (Finding kept : keptShuffles) {
      if (declined.stream()
          .noneMatch(
              told -> told.stages.containsAll(kept.stages) && told.reason.endsWith(kept.reason))) {
        declined.add(kept);
      }
    }
    return declined;
  }

  /** Whether both make the same rewrites, however Hive has numbered their vertices. */
  public boolean rewritesAs(ParsedReport other) {
    return rewrites().equals(other.rewrites());
  }

  /** Whether it makes at least the rewrites of {@code other}. */
  public boolean includes(ParsedReport other) {
    return rewrites().containsAll(other.rewrites());
  }

  private List<String> rewrites() {
    return applied().stream()
        .map(finding -> VERTEX.matcher(finding.title()).replaceAll(""))
        .sorted()
        .toList();
  }

  private static List<Finding> findings(JsonNode numbered) {
    return ordered(numbered).map(each -> Finding.read(each.path("Finding"))).toList();
  }

  static JsonNode node(JsonNode plan) {
    return plan.path("STAGE PLANS").path("Braid").path("Braid Report");
  }

  private static List<String> texts(JsonNode numbered) {
    return ordered(numbered).map(JsonNode::asText).toList();
  }

  private static Stream<JsonNode> ordered(JsonNode numbered) {
    return IntStream.rangeClosed(1, numbered.size())
        .mapToObj(n -> numbered.path(String.valueOf(n)));
  }
}
