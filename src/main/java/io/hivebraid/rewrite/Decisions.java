package io.hivebraid.rewrite;

import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The rewrites accepted for one plan so far, and what the user is told about them. */
public final class Decisions {
  private final Plan plan;
  private final List<Fusion> fusions = new ArrayList<>();
  private final List<SharedScan> scans = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  public Decisions(Plan plan) {
    this.plan = plan;
  }

  public Plan plan() {
    return plan;
  }

  public List<Fusion> fusions() {
    return Collections.unmodifiableList(fusions);
  }

  public List<SharedScan> sharedScans() {
    return Collections.unmodifiableList(scans);
  }

  public List<Finding> findings() {
    return Collections.unmodifiableList(findings);
  }

  public boolean isEmpty() {
    return fusions.isEmpty() && scans.isEmpty();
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

  public boolean isFused(Stage stage) {
    return fusions.stream().anyMatch(fusion -> fusion.stages().contains(stage));
  }

  /** Why the engine could not run these fusions beside what has been accepted, if it could not. */
  public Optional<String> conflict(List<Fusion> more) {
    List<Fusion> all = new ArrayList<>(fusions);
    all.addAll(more);
    return new Placement(plan, all, scans).conflict();
  }

  /** Why the engine could not run this shared scan beside what has been accepted. */
  public Optional<String> conflict(SharedScan more) {
    List<SharedScan> all = new ArrayList<>(scans);
    all.add(more);
    return new Placement(plan, fusions, all).conflict();
  }

  /** Accepts a fusion that has been sized and has no {@link #conflict}. */
  public void accept(Fusion fusion) {
    fusions.add(fusion);
  }

  public void accept(SharedScan scan) {
    scans.add(scan);
  }

  /** Takes a fusion back, if it was accepted. */
  public void withdraw(Fusion fusion) {
    fusions.remove(fusion);
  }

  /** Swaps an accepted fusion for one of the same stages. */
  public void replace(Fusion accepted, Fusion better) {
    fusions.set(fusions.indexOf(accepted), better);
  }

  public void report(Finding finding) {
    findings.add(finding);
  }
}
