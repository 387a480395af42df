package io.hivebraid.explain;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hivebraid.cost.CostModel;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import io.hivebraid.rewrite.CellInput;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.runtime.multiway.MultiwayJoinDesc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hive.com.google.common.collect.ImmutableMap;

/** A plan as boxes and arrows, before or after the rewrites, for tools that draw it. */
final class Outline {
  private final Map<Object, Map<String, Object>> boxes = new LinkedHashMap<>();
  private final List<Map<String, Object>> arrows = new ArrayList<>();
  private final List<Object> groups = new ArrayList<>();

  /**
   * Adds a plan.
   *
   * @param made the rewrites to show as made
   * @param marked the rewrites whose stages are marked as belonging together
   */
  void add(Decisions made, Decisions marked, CostModel costs) {
    Plan plan = made.plan();
    Names names = new Names(plan);
    plan.stages().forEach(stage -> addBox(stage, made, marked, names));
    for (Shuffle shuffle : plan.shuffles()) {
      if (!made.isFused(shuffle.to())) {
        double bytes = costs.estimator().shuffled(shuffle).bytes();
        addArrow(made, shuffle.from(), shuffle.to(), "shuffle", bytes);
      }
    }
    for (Fusion fusion : made.fusions()) {
      for (CellInput input : fusion.inputs()) {
        Stage from = input.readers().get(0).shuffle().from();
        addArrow(made, from, fusion.stages().get(0), "cells", costs.shuffledBytes(input));
      }
    }
    for (SideEdge edge : plan.sideEdges()) {
      if (edge.source() != null) {
        addArrow(
            made, edge.from(), host(edge, made), edge.kind().name().toLowerCase(Locale.ROOT), 0);
      }
    }
  }

  /** As one JSON text, since EXPLAIN flattens nested maps; null if nothing was added. */
  String toJson() {
    return boxes.isEmpty()
        ? null
        : new ObjectMapper()
            .valueToTree(ImmutableMap.of("boxes", boxes.values(), "arrows", arrows))
            .toString();
  }

  private void addBox(Stage stage, Decisions made, Decisions marked, Names names) {
    Object identity = identity(stage, made);
    if (boxes.containsKey(identity)) {
      return;
    }
    Map<String, Object> box = new LinkedHashMap<>();
    box.put("number", boxes.size() + 1);
    box.put("name", made.vertexOf(stage));
    box.put("group", group(stage, marked));
    List<String> steps = new ArrayList<>();
    Optional<Fusion> fusion = fusion(stage, made);
    if (fusion.isPresent()) {
      for (FusedStep step : fusion.get().steps()) {
        steps.add(step.desc().summary());
        if (step.desc() instanceof MultiwayJoinDesc) {
          MultiwayJoinDesc join = (MultiwayJoinDesc) step.desc();
          join.getAttributes().forEach((letter, columns) -> steps.add(letter + ": " + columns));
          box.put("shares", join.getShares());
        }
      }
    } else {
      made.plan().stages().stream()
          .filter(other -> stage.isScan() ? other == stage : identity.equals(identity(other, made)))
          .forEach(other -> steps.add(names.work(other)));
    }
    box.put("steps", steps);
    boxes.put(identity, box);
  }

  private void addArrow(Decisions made, Stage from, Stage to, String kind, double bytes) {
    Object start = boxes.get(identity(from, made)).get("number");
    Object end = boxes.get(identity(to, made)).get("number");
    if (!start.equals(end)) {
      arrows.add(
          ImmutableMap.of("from", start, "to", end, "kind", kind, "bytes", Math.round(bytes)));
    }
  }

  /** On MapReduce a job's scans and its reducer have one name, but each has its own box. */
  private static Object identity(Stage stage, Decisions made) {
    return stage.isScan() ? made.keeperOf(stage) : Arrays.asList(made.plan(), made.vertexOf(stage));
  }

  private static Optional<Fusion> fusion(Stage stage, Decisions decisions) {
    return decisions.fusions().stream().filter(fusion -> fusion.stages().contains(stage)).findAny();
  }

  /** The stage that runs an edge's target, which may have been postponed past a shuffle. */
  private static Stage host(SideEdge edge, Decisions made) {
    return made.fusions().stream()
        .filter(fusion -> fusion.postponed().contains(edge.target()))
        .map(fusion -> fusion.stages().get(0))
        .findAny()
        .orElse(edge.to());
  }

  /** The number of the rewrite that takes a stage, from 1; or 0. */
  private int group(Stage stage, Decisions marked) {
    Optional<?> rewrite =
        stage.isScan()
            ? marked.sharedScans().stream().filter(scan -> scan.scans().contains(stage)).findAny()
            : fusion(stage, marked);
    if (rewrite.isPresent() && !groups.contains(rewrite.get())) {
      groups.add(rewrite.get());
    }
    return rewrite.map(groups::indexOf).orElse(-1) + 1;
  }
}
