package io.hivebraid.correlation;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.Verdict;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Finding;
import io.hivebraid.rewrite.Fusion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Merges stages into groups, one correlation at a time, until no merge is both legal and
 * worthwhile. Job-flow correlations come first, since they save a whole shuffle.
 */
final class Grouping {
  /** A group with the fusion that it would be, and what that would save. */
  static final class Candidate {
    final Group group;
    final Fusion fusion;
    final Verdict verdict;
    private final boolean joinsRowsToThemselves;

    Candidate(Group group, Fusion fusion, Verdict verdict, boolean joinsRowsToThemselves) {
      this.joinsRowsToThemselves = joinsRowsToThemselves;
      this.group = group;
      this.fusion = fusion;
      this.verdict = verdict;
    }

    /** A stage by itself is rewritten only if it shuffles one table twice. */
    boolean isCorrelated() {
      return fusion.stages().size() > 1
          || joinsRowsToThemselves
          || fusion.inputs().stream().anyMatch(input -> input.readers().size() > 1);
    }

    double saving() {
      return isCorrelated() ? Math.max(0, verdict.saving()) : 0;
    }
  }

  private final Decisions decisions;
  private final Settings settings;
  private final CostModel costs;
  private final Links links;
  private final Assembler assembler;
  private final Function<Stage, Object> scanOf;
  private final Map<Stage, Candidate> candidates = new LinkedHashMap<>();
  private final Map<Stage, String> unsupported = new HashMap<>();
  private final Map<Link, Refusal> refusals = new HashMap<>();
  private final Map<Link, List<Candidate>> tried = new HashMap<>();

  Grouping(
      Decisions decisions,
      Settings settings,
      CostModel costs,
      Links links,
      Assembler assembler,
      Function<Stage, Object> scanOf) {
    this.decisions = decisions;
    this.settings = settings;
    this.costs = costs;
    this.links = links;
    this.assembler = assembler;
    this.scanOf = scanOf;
  }

  /** The groups that hold a correlation, in the order of the plan. */
  List<Candidate> run() {
    List<Link> all = new ArrayList<>(links.jobFlows());
    all.addAll(links.transits());
    all.removeIf(link -> !link.exists());
    for (Link link : all) {
      seed(link.one);
      seed(link.other);
    }
    bindVertices();
    boolean merged = true;
    while (merged) {
      merged = false;
      for (Link link : all) {
        merged |= tryMerge(link);
      }
    }
    return decisions.plan().stages().stream()
        .map(candidates::get)
        .filter(candidate -> candidate != null && candidate.isCorrelated())
        .distinct()
        .collect(Collectors.toList());
  }

  /** Each stage that could run on cells and is in no accepted fusion, by itself. */
  List<Candidate> loneStages() {
    List<Candidate> lone = new ArrayList<>();
    for (Stage stage : decisions.plan().stages()) {
      try {
        if (!decisions.isFused(stage)) {
          lone.add(
              new Candidate(
                  new Group(stage.step()),
                  assembler.assemble(new Group(stage.step()), scanOf),
                  null,
                  false));
        }
      } catch (Unsupported staysAsItIs) {
        continue;
      }
    }
    return lone;
  }

  /** Why a link's stages are not in one group; null if they are. */
  Refusal refusal(Link link) {
    for (Stage stage : Arrays.asList(link.one, link.other)) {
      if (unsupported.containsKey(stage)) {
        return new Refusal(stage.vertex() + ": " + unsupported.get(stage), null);
      }
    }
    return candidates.get(link.one) == candidates.get(link.other) ? null : refusals.get(link);
  }

  private void seed(Stage stage) {
    if (candidates.containsKey(stage) || unsupported.containsKey(stage)) {
      return;
    }
    try {
      Unsupported.when(decisions.isFused(stage), "it is part of a multiway join");
      candidates.put(stage, candidate(new Group(stage.step())));
    } catch (Unsupported reason) {
      unsupported.put(stage, reason.getMessage());
    }
  }

  /** Stages that share a vertex are fused together or not at all. */
  private void bindVertices() {
    for (Link link : links.jobFlows()) {
      if (link.shuffle.isLocal()) {
        seed(link.one);
        seed(link.other);
        try {
          Unsupported.when(
              !candidates.containsKey(link.one) || !candidates.containsKey(link.other),
              unsupported.getOrDefault(link.one, unsupported.get(link.other)));
          adopt(merged(link));
        } catch (Unsupported reason) {
          dropVertex(link.other.vertex(), reason.getMessage());
        }
      }
    }
  }

  private void dropVertex(String vertex, String reason) {
    for (Stage stage : decisions.plan().stages()) {
      if (stage.vertex().equals(vertex)) {
        candidates.remove(stage);
        unsupported.putIfAbsent(stage, reason);
      }
    }
  }

  private boolean tryMerge(Link link) {
    List<Candidate> pair = Arrays.asList(candidates.get(link.one), candidates.get(link.other));
    if (pair.contains(null) || pair.get(0) == pair.get(1) || pair.equals(tried.put(link, pair))) {
      return false;
    }
    String flag = link.kind == Finding.Kind.JOB_FLOW ? Settings.JOB_FLOW : Settings.TRANSIT;
    if (!settings.isOn(flag)) {
      refusals.put(link, Refusal.turnedOff(flag));
      return false;
    }
    try {
      Unsupported.when(link.obstacle() != null, link.obstacle());
      Candidate both = merged(link);
      List<Fusion> fusions =
          candidates.values().stream()
              .filter(other -> !pair.contains(other) && other.fusion.stages().size() > 1)
              .map(other -> other.fusion)
              .distinct()
              .collect(Collectors.toCollection(ArrayList::new));
      fusions.add(both.fusion);
      Optional<String> conflict = decisions.conflict(fusions);
      Unsupported.when(conflict.isPresent(), conflict.orElse(null));
      if (!settings.ignoresCost() && both.saving() <= pair.get(0).saving() + pair.get(1).saving()) {
        refusals.put(link, Refusal.notCheaper(both.verdict));
        return false;
      }
      adopt(both);
      return true;
    } catch (Unsupported reason) {
      refusals.put(link, new Refusal(reason.getMessage(), null));
      return false;
    }
  }

  private Candidate merged(Link link) throws Unsupported {
    Group one = candidates.get(link.one).group;
    return candidate(one.merge(candidates.get(link.other).group, link, links.jobFlows()));
  }

  private void adopt(Candidate candidate) {
    candidate.group.stages().forEach(stage -> candidates.put(stage, candidate));
  }

  private Candidate candidate(Group group) throws Unsupported {
    Fusion fusion = assembler.assemble(group, scanOf);
    boolean isLoneHalf = fusion.shuffledFeeds().stream().anyMatch(feed -> feed.shuffle().isLocal());
    // Also where a map join on one side keeps the two from sharing their rows.
    boolean joinsItself =
        settings.isOn(Settings.TRANSIT)
            && settings.isOn(Settings.INPUT)
            && links.transits().stream()
                .anyMatch(link -> link.one == link.other && group.stages().contains(link.one));
    return new Candidate(group, fusion, isLoneHalf ? null : costs.judge(fusion), joinsItself);
  }
}
