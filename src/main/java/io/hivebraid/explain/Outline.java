package io.hivebraid.explain;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import io.hivebraid.cost.CostModel;
import io.hivebraid.engine.lower.Lowering;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.multiway.MultiwayJoinDesc;
import io.hivebraid.runtime.step.StepDesc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;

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
  void add(PhysicalPlan made, PhysicalPlan marked, CostModel costs, HiveConf conf) {
    Plan plan = made.stock();
    Lowering lowering = new Lowering(plan, conf);
    Names names = new Names(plan);
    plan.stages().forEach(stage -> addBox(stage, made, marked, names, lowering));
    for (Shuffle shuffle : plan.shuffles()) {
      if (!made.isFused(shuffle.to())) {
        double bytes = costs.estimator().shuffled(shuffle).bytes();
        addArrow(made, shuffle.from(), shuffle.to(), "shuffle", bytes);
      }
    }
    for (Fusion fusion : made.fusions()) {
      for (MuxInput input : fusion.inputs()) {
        Stage from = input.readers().get(0).shuffle().from();
        addArrow(made, from, fusion.stages().get(0), "cells", costs.shuffledBytes(input));
      }
    }
    for (SideEdge edge : plan.sideEdges()) {
      if (edge.source() != null) {
        addArrow(made, edge.from(), edge.to(), edge.kind().name().toLowerCase(Locale.ROOT), 0);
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

  private void addBox(
      Stage stage, PhysicalPlan made, PhysicalPlan marked, Names names, Lowering lowering) {
    Object identity = identity(stage, made);
    if (boxes.containsKey(identity)) {
      return;
    }
    Map<String, Object> box = new LinkedHashMap<>();
    box.put("number", boxes.size() + 1);
    box.put("name", made.vertexOf(stage));
    box.put("group", group(stage, marked));
    List<String> steps = new ArrayList<>();
    if (made.isFused(stage)) {
      for (Step step : made.fusionOf(stage).steps()) {
        StepDesc desc = lowering.descriptor(step, made.fusionOf(stage));
        steps.add(desc.summary());
        if (desc instanceof MultiwayJoinDesc) {
          MultiwayJoinDesc join = (MultiwayJoinDesc) desc;
          join.getAttributes().forEach((letter, columns) -> steps.add(letter + ": " + columns));
          box.put("shares", join.getShares());
        }
      }
    } else {
      made.stock().stages().stream()
          .filter(other -> stage.isScan() ? other == stage : identity.equals(identity(other, made)))
          .forEach(other -> steps.add(names.work(other)));
    }
    box.put("steps", steps);
    boxes.put(identity, box);
  }

  private void addArrow(PhysicalPlan made, Stage from, Stage to, String kind, double bytes) {
    Object start = boxes.get(identity(from, made)).get("number");
    Object end = boxes.get(identity(to, made)).get("number");
    if (!start.equals(end)) {
      arrows.add(
          ImmutableMap.of("from", start, "to", end, "kind", kind, "bytes", Math.round(bytes)));
    }
  }

  /** On MapReduce a job's scans and its reducer have one name, but each has its own box. */
  private static Object identity(Stage stage, PhysicalPlan made) {
    return stage.isScan()
        ? made.keeperOf(stage)
        : Arrays.asList(made.stock(), made.vertexOf(stage));
  }

  /** The number of the rewrite that takes a stage, from 1; or 0. */
  private int group(Stage own, PhysicalPlan marked) {
    Stage stage = marked.stock().stageOf(own.root());
    Optional<?> rewrite =
        stage.isScan()
            ? marked.sharedScans().stream().filter(scan -> scan.scans().contains(stage)).findAny()
            : Optional.ofNullable(marked.fusionOf(stage));
    if (rewrite.isPresent() && !groups.contains(rewrite.get())) {
      groups.add(rewrite.get());
    }
    return rewrite.map(groups::indexOf).orElse(-1) + 1;
  }
}
