package io.hivebraid.physical;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;

/**
 * Hive's plan with the fusions and shared scans that replace parts of it, and what the user is told
 * about them. Each change gives a new plan.
 */
public final class PhysicalPlan {
  private final Plan stock;
  private final List<Fusion> fusions = new ArrayList<>();
  private final List<SharedScan> scans = new ArrayList<>();
  private final List<TopRowsOfScan> topRows = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private final Map<Stage, Declined> reasons = new HashMap<>();

  /** The map joins that are known to get Braid's table; null if none may. */
  private List<Operator<?>> probes;

  /** The plan in which everything runs as Hive planned it. */
  public PhysicalPlan(Plan stock) {
    this.stock = stock;
  }

  private PhysicalPlan changed(Consumer<PhysicalPlan> change) {
    PhysicalPlan next = new PhysicalPlan(stock);
    next.fusions.addAll(fusions);
    next.scans.addAll(scans);
    next.topRows.addAll(topRows);
    next.findings.addAll(findings);
    next.reasons.putAll(reasons);
    next.probes = probes;
    change.accept(next);
    next.fusions.sort(Comparator.comparingInt(fusion -> fusion.stages().get(0).number()));
    return next;
  }

  public Plan stock() {
    return stock;
  }

  public List<Fusion> fusions() {
    return Collections.unmodifiableList(fusions);
  }

  public List<SharedScan> sharedScans() {
    return Collections.unmodifiableList(scans);
  }

  public List<TopRowsOfScan> topRows() {
    return Collections.unmodifiableList(topRows);
  }

  public List<Finding> findings() {
    return Collections.unmodifiableList(findings);
  }

  public boolean isStock() {
    return keepsVertices() && probes == null && topRows.isEmpty();
  }

  public boolean keepsVertices() {
    return fusions.isEmpty() && scans.isEmpty();
  }

  /** Whether the map joins that can probe Braid's table do. */
  public boolean probesBroadcasts() {
    return probes != null;
  }

  /** Those of them that are vectorized in Hive's plan too. */
  public List<Operator<?>> probes() {
    return probes == null ? Collections.emptyList() : probes;
  }

  public PhysicalPlan probing(List<Operator<?>> joins) {
    return changed(next -> next.probes = Collections.unmodifiableList(new ArrayList<>(joins)));
  }

  /** Null if the stage stays as it is. */
  public Fusion fusionOf(Stage stage) {
    return fusions.stream().filter(each -> each.stages().contains(stage)).findAny().orElse(null);
  }

  public boolean isFused(Stage stage) {
    return fusionOf(stage) != null;
  }

  /** Why a stage keeps Hive's shuffle; null if it does not, or if no rule has looked at it. */
  public Declined whyKept(Stage stage) {
    return isFused(stage) ? null : reasons.get(stage);
  }

  /** The stage whose scan gives a stage its rows: its own, unless it shares another's. */
  public Stage keeperOf(Stage stage) {
    return scans.stream()
        .filter(scan -> scan.scans().contains(stage))
        .map(SharedScan::keeper)
        .findFirst()
        .orElse(stage);
  }

  /** The name of the vertex that is to do a stage's work. */
  public String vertexOf(Stage stage) {
    return fusions.stream()
        .filter(fusion -> fusion.hosts(stage))
        .map(Fusion::vertex)
        .findFirst()
        .orElse(keeperOf(stage).vertex());
  }

  /** With a fusion, in place of any that have one of its stages. */
  public PhysicalPlan with(Fusion fusion) {
    return changed(
        next -> {
          next.fusions.removeIf(other -> !Collections.disjoint(other.stages(), fusion.stages()));
          next.fusions.add(fusion);
        });
  }

  /** With a shared scan, in place of any that has one of its scans. */
  public PhysicalPlan with(SharedScan scan) {
    return changed(
        next -> {
          next.scans.removeIf(other -> !Collections.disjoint(other.scans(), scan.scans()));
          next.scans.add(scan);
        });
  }

  public PhysicalPlan with(TopRowsOfScan top) {
    return changed(next -> next.topRows.add(top));
  }

  /** With a finding, in place of an earlier one on the same rewrite. */
  public PhysicalPlan with(Finding finding) {
    return changed(
        next -> {
          next.findings.removeIf(finding::isAbout);
          next.findings.add(finding);
        });
  }

  public PhysicalPlan withFusions(UnaryOperator<Fusion> rewrite) {
    return changed(next -> next.fusions.replaceAll(rewrite));
  }

  public PhysicalPlan withSteps(UnaryOperator<Step> rewrite) {
    return withFusions(fusion -> fusion.withSteps(rewrite));
  }

  /** The same plan with each stream rewritten, given the fusion that it feeds. */
  public PhysicalPlan withMuxInputs(BiFunction<MuxInput, Fusion, MuxInput> rewrite) {
    return withFusions(
        fusion ->
            fusion.withInputs(
                fusion.inputs().stream()
                    .map(input -> rewrite.apply(input, fusion))
                    .collect(Collectors.toList())));
  }

  /** With the findings of one kind on some stages declined. */
  public PhysicalPlan declining(Finding.Kind kind, List<Stage> stages, Declined reason) {
    return changed(
        next ->
            next.findings.replaceAll(
                finding ->
                    finding.kind() == kind
                            && finding.declined() == null
                            && stages.containsAll(finding.stages())
                        ? finding.declined(reason)
                        : finding));
  }

  /** With just the fusions that pass a test. */
  public PhysicalPlan only(Predicate<Fusion> test) {
    return changed(next -> next.fusions.removeIf(test.negate()));
  }

  /** Leaves some stages to Hive. What was reported as done among them is declined too. */
  public PhysicalPlan keeping(List<Stage> stages, Declined reason) {
    return changed(
        next -> {
          next.fusions.removeIf(fusion -> !Collections.disjoint(fusion.stages(), stages));
          stages.forEach(stage -> next.reasons.put(stage, reason));
          next.findings.replaceAll(
              finding ->
                  finding.declined() == null && stages.containsAll(finding.stages())
                      ? finding.declined(reason)
                      : finding);
        });
  }
}
