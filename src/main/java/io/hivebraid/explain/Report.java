package io.hivebraid.explain;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.Explain;

/** What Braid found in one query, and what became of it. */
@Explain(displayName = "Braid Report")
public final class Report implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String ON_CELLS = "shuffles on cells";

  private final Settings.Mode mode;
  private final transient PlanTotals before = new PlanTotals();
  private final transient PlanTotals after = new PlanTotals();
  private final transient List<FindingText> findings = new ArrayList<>();
  private final transient Set<String> assumptions = new LinkedHashSet<>();
  private final transient Outline outlineBefore = new Outline();
  private final transient Outline outlineAfter = new Outline();
  private final transient ShuffleTally shuffles = new ShuffleTally();
  private final transient HiveConf conf;
  private boolean hasOutlines;
  private boolean hasRewrite;
  private boolean restsOnRows;
  private String asideBecause;

  public Report(Settings settings) {
    mode = settings.mode();
    conf = settings.conf();
  }

  /** Asks for the outlines, which need an estimate of every shuffle, if they will be shown. */
  public Report withOutlines(boolean shown) {
    hasOutlines = shown;
    return this;
  }

  /** Adds one plan. Call it before the plan is changed. */
  public void add(Plan stock, PhysicalPlan rewritten, CostModel costs) {
    rewritten.findings().stream()
        .sorted(Comparator.comparing(Finding::kind))
        .forEach(finding -> findings.add(new FindingText(finding, mode == Settings.Mode.ADVISE)));
    hasRewrite |= !rewritten.isStock();
    shuffles.add(rewritten);
    before.count(new PhysicalPlan(stock));
    after.count(rewritten);
    // Before the estimates below, which read statistics that decided nothing.
    if (mode != Settings.Mode.ALWAYS) {
      assumptions.addAll(Assumptions.deciding(rewritten, costs));
    }
    // Estimates cost calls to the metastore.
    if (!rewritten.findings().isEmpty()) {
      before.estimate(costs, Collections.emptyList());
      after.estimate(costs, costs.of(rewritten.stock()).judge(rewritten));
    }

    restsOnRows |= costs.hasReadRows();
    if (hasOutlines) {
      outlineBefore.add(new PhysicalPlan(stock), rewritten, costs, conf);
      outlineAfter.add(rewritten, rewritten, costs.of(rewritten.stock()), conf);
    }
  }

  /** Whether it may tell something of a table's rows, and not only of its statistics. */
  public boolean restsOnRows() {
    return restsOnRows;
  }

  /** Says why the query was left alone as a whole. */
  public Report standAside(String reason) {
    asideBecause = reason;
    return this;
  }

  /** The report in one line, for the operation log. */
  public String line() {
    List<String> parts = new ArrayList<>(Collections.singleton(headline()));
    if (shuffles.text() != null) {
      parts.add(ON_CELLS + ": " + shuffles.text());
    }
    findings.forEach(finding -> parts.add(finding.line()));
    return StringUtils.normalizeSpace(String.join("; ", parts));
  }

  private String headline() {
    if (asideBecause != null) {
      return "Braid: stands aside, because of this: " + asideBecause;
    } else if (!hasRewrite) {
      return findings.isEmpty() ? "Braid: nothing to merge" : "Braid: left the plan as it is";
    }
    return String.format(
        Locale.ROOT,
        "Braid: %s the plan: scans %d -> %d, shuffles %d -> %d, estimated shuffle bytes %,d -> %,d",
        isRewritten() ? "rewrote" : "would rewrite",
        before.scans,
        after.scans,
        before.shuffles,
        after.shuffles,
        Math.round(before.bytes),
        Math.round(after.bytes));
  }

  /** Whether the plan that will run is Braid's. */
  public boolean isRewritten() {
    return hasRewrite && mode != Settings.Mode.ADVISE;
  }

  /** Hive's user-level EXPLAIN would print nested fields as JSON. */
  @Explain(displayName = "Report", explainLevels = Explain.Level.USER)
  public String getText() {
    StringBuilder text = new StringBuilder(headline().substring("Braid:".length()));
    if (shuffles.text() != null) {
      text.append("\n    " + ON_CELLS + ": ").append(shuffles.text());
    }
    for (FindingText finding : findings) {
      text.append("\n    ").append(finding.line());
      finding.details().forEach(detail -> text.append("\n      ").append(detail));
    }
    assumptions.forEach(assumption -> text.append("\n    assumed: ").append(assumption));
    return text.toString();
  }

  // EXPLAIN prints the fields in the order of these methods' names.

  @Explain(displayName = "mode")
  public String get01Mode() {
    return mode.name().toLowerCase(Locale.ROOT);
  }

  @Explain(displayName = "rewritten")
  public boolean get02Rewritten() {
    return isRewritten();
  }

  @Explain(displayName = "stands aside")
  public String get03Aside() {
    return asideBecause;
  }

  @Explain(displayName = "scans before")
  public Integer get04ScansBefore() {
    return counted(before.scans);
  }

  @Explain(displayName = "scans after")
  public Integer get05ScansAfter() {
    return counted(after.scans);
  }

  @Explain(displayName = "shuffles before")
  public Integer get06ShufflesBefore() {
    return counted(before.shuffles);
  }

  @Explain(displayName = "shuffles after")
  public Integer get07ShufflesAfter() {
    return counted(after.shuffles);
  }

  @Explain(displayName = ON_CELLS)
  public String get07ShufflesOnCells() {
    return shuffles.text();
  }

  @Explain(displayName = "estimated shuffle bytes before")
  public Long get08BytesBefore() {
    return estimated(Math.round(before.bytes));
  }

  @Explain(displayName = "estimated shuffle bytes after")
  public Long get09BytesAfter() {
    return estimated(Math.round(after.bytes));
  }

  @Explain(displayName = "estimated cost before")
  public String get10CostBefore() {
    return estimated(String.format(Locale.ROOT, "%.2f", before.cost));
  }

  @Explain(displayName = "estimated cost after")
  public String get11CostAfter() {
    return estimated(String.format(Locale.ROOT, "%.2f", after.cost));
  }

  @Explain(displayName = "assumptions")
  public Map<String, String> get12Assumptions() {
    return Numbered.forText(assumptions);
  }

  @Explain(displayName = "assumptions", jsonOnly = true)
  public Map<String, String> get12AssumptionsForJson() {
    return Numbered.forJson(assumptions);
  }

  @Explain(displayName = "findings")
  public Map<String, FindingText> get13Findings() {
    return Numbered.forText(findings);
  }

  @Explain(displayName = "findings", jsonOnly = true)
  public Map<String, FindingText> get13FindingsForJson() {
    return Numbered.forJson(findings);
  }

  @Explain(displayName = "kept shuffles", jsonOnly = true)
  public Map<String, FindingText> get13KeptShuffles() {
    return Numbered.forJson(shuffles.kept());
  }

  @Explain(displayName = "outline before", jsonOnly = true)
  public String get14OutlineBefore() {
    return outlineBefore.toJson();
  }

  @Explain(displayName = "outline after", jsonOnly = true)
  public String get15OutlineAfter() {
    return outlineAfter.toJson();
  }

  private Integer counted(int count) {
    return asideBecause == null ? count : null;
  }

  private <T> T estimated(T value) {
    return findings.isEmpty() ? null : value;
  }
}
