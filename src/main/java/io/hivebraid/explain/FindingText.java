package io.hivebraid.explain;

import io.hivebraid.physical.Finding;
import io.hivebraid.plan.Stage;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.Explain;

/** One finding, as EXPLAIN shows it. */
@Explain(displayName = "Finding")
public final class FindingText implements Serializable {
  private static final long serialVersionUID = 1L;

  private final transient Finding finding;
  private final boolean advises;

  FindingText(Finding finding, boolean advises) {
    this.finding = finding;
    this.advises = advises;
  }

  // EXPLAIN prints the fields in the order of these methods' names.

  @Explain(displayName = "kind")
  public String get1Kind() {
    return finding.kind().label();
  }

  @Explain(displayName = "meaning")
  public String get1Meaning() {
    switch (finding.kind()) {
      case MULTIWAY:
        return "one shuffle for joins on different keys";
      case INPUT:
        return "one scan for several readers";
      case TRANSIT:
        return "one shuffle of the same rows";
      case JOB_FLOW:
        return "two steps in one reducer";
      case BROADCAST_JOIN:
        return "a faster table for a map join";
      case TOP_ROWS:
        return "a shuffle of only the rows within a LIMIT";
      case SKEW:
        return "no reducer that gets most of the rows";
      default:
        return "a shuffle of unsorted column blocks";
    }
  }

  @Explain(displayName = "of")
  public String get2Subject() {
    return finding.subject();
  }

  @Explain(displayName = "key")
  public String get3Keys() {
    return finding.keys();
  }

  @Explain(displayName = "outcome")
  public String get4Outcome() {
    if (finding.declined() != null) {
      return "declined";
    }
    return advises ? "would be applied" : "applied";
  }

  @Explain(displayName = "reason")
  public String get5Reason() {
    return finding.declined() == null ? null : finding.declined().getMessage();
  }

  @Explain(displayName = "remedy")
  public String get6Remedy() {
    return finding.declined() == null ? null : finding.declined().remedy();
  }

  @Explain(displayName = "details")
  public Map<String, String> get7Details() {
    return Numbered.forText(finding.details());
  }

  @Explain(displayName = "details", jsonOnly = true)
  public Map<String, String> get7DetailsForJson() {
    return Numbered.forJson(finding.details());
  }

  @Explain(displayName = "stages", jsonOnly = true)
  public String get8Stages() {
    return finding.stages().stream()
        .map(Stage::stockVertex)
        .distinct()
        .collect(Collectors.joining(", "));
  }

  /** All but the details, in one line. */
  String line() {
    return get1Kind()
        + " of "
        + get2Subject()
        + (get3Keys() == null ? "" : " on " + get3Keys())
        + ", for "
        + get1Meaning()
        + ": "
        + get4Outcome()
        + (get5Reason() == null ? "" : ", since " + get5Reason())
        + (get6Remedy() == null ? "" : " [" + get6Remedy() + "]");
  }

  List<String> details() {
    return finding.details();
  }
}
