package io.hivebraid.transform;

import com.google.common.collect.Lists;
import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.multiway.Proposal;
import io.hivebraid.multiway.Subplan;
import io.hivebraid.multiway.graph.GraphReader;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Replaces inner joins on different keys by one shuffle over a grid of cells.
 *
 * <p>Each key is a dimension of the grid, and a row goes to every cell that agrees with the keys
 * that it has. The rows of one result agree on all keys, so they meet in exactly one cell.
 */
final class PlanMultiwayJoins implements Transform {
  /** For all the searches of a plan. A clock would let EXPLAIN and execution choose differently. */
  private static final int SEARCH_STEPS = 20_000;

  /** An intermediate result multiplies rows if it is this many times larger than its inputs. */
  private static final double CLEAR_GROWTH = 2;

  private final PlanningContext context;

  PlanMultiwayJoins(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan start) {
    PhysicalPlan plan = start;
    AtomicInteger steps = new AtomicInteger();
    BooleanSupplier outOfSteps = () -> steps.incrementAndGet() > SEARCH_STEPS;
    Set<Stage> seen = new HashSet<>();
    for (Stage stage : Lists.reverse(context.stock.stages())) {
      if (!GraphReader.isJoin(stage) || seen.contains(stage)) {
        continue;
      }
      GraphReader reader = new GraphReader(context.stock.modes(), join -> !seen.contains(join));
      try {
        JoinGraph graph = reader.read(stage);
        seen.addAll(graph.joins());
        for (Map.Entry<Shuffle, Declined> bound : reader.bounds().entrySet()) {
          if (graph.joins().contains(bound.getKey().to())) {
            plan = reportBound(plan, bound.getKey(), bound.getValue());
          }
        }
        // On MapReduce the files between jobs fix each result's columns, and so the order of joins.
        plan =
            consider(plan, graph, !context.stock.engine().materializesBetweenStages(), outOfSteps);
      } catch (Declined unfit) {
        for (Shuffle input : stage.inputs()) {
          plan = reportBound(plan, input, unfit);
        }
      }
    }
    return plan;
  }

  /** Says why two joins on different keys stay apart. */
  private PhysicalPlan reportBound(PhysicalPlan plan, Shuffle shuffle, Declined reason) {
    if (!GraphReader.isJoin(shuffle.from()) || keepsKey(shuffle)) {
      return plan;
    }
    String subject = context.names.of(shuffle.from()) + " and " + context.names.of(shuffle.to());
    List<Stage> joins = Arrays.asList(shuffle.from(), shuffle.to());
    return plan.with(new Finding(Finding.Kind.MULTIWAY, subject, null, joins).declined(reason));
  }

  private boolean keepsKey(Shuffle shuffle) {
    return context.correlations.jobFlows().stream()
        .anyMatch(flow -> flow.shuffle == shuffle && flow.exists());
  }

  private PhysicalPlan consider(
      PhysicalPlan start, JoinGraph graph, boolean mayReorder, BooleanSupplier outOfSteps) {
    Subplan whole = Subplan.asOneGroup(graph);
    if (!whole.replicates()) {
      return start;
    }
    try {
      Declined.unlessOn(context.settings, Settings.MULTIWAY);
    } catch (Declined off) {
      return start.with(whole.finding(context.names).declined(off));
    }
    List<Subplan> subplans =
        context.settings.ignoresCost()
            ? Collections.emptyList()
            : Subplan.search(graph, context.settings, context.costs, mayReorder, outOfSteps);
    PhysicalPlan plan = start;
    // If Hive's plan has won the search, the user is shown what the one group would cost.
    for (Subplan subplan : subplans.isEmpty() ? Collections.singletonList(whole) : subplans) {
      plan = settle(plan, subplan, outOfSteps);
    }
    return plan;
  }

  /** Accepts a subplan or declines it. One that needs a new order first tries again in Hive's. */
  private PhysicalPlan settle(PhysicalPlan start, Subplan subplan, BooleanSupplier outOfSteps) {
    Optional<Proposal> proposal = subplan.propose(context.settings, context.costs, context.names);
    PhysicalPlan plan = start;
    if (proposal.isPresent()) {
      PhysicalPlan rewritten = start;
      for (Fusion fusion : proposal.get().fusions()) {
        rewritten = rewritten.with(fusion);
      }
      try {
        new Feasibility(context).check(rewritten);
        Declined.when(
            proposal.get().fusions().stream()
                .flatMap(fusion -> fusion.stages().stream())
                .anyMatch(Stage::writesPartitionsByKey),
            "it would spread each dynamic partition over many files");
        requireGain(proposal.get(), subplan.graph());
        return rewritten.with(proposal.get().finding());
      } catch (Declined reason) {
        plan = start.with(proposal.get().finding().declined(reason));
      }
      if (!subplan.reorders() && !new Feasibility(context).allows(rewritten)) {
        for (JoinGraph smaller : subplan.withoutLastJoin()) {
          plan = consider(plan, smaller, false, outOfSteps);
        }
      }
    }
    return subplan.reorders() ? consider(start, subplan.graph(), false, outOfSteps) : plan;
  }

  private void requireGain(Proposal proposal, JoinGraph graph) throws Declined {
    if (context.settings.ignoresCost()) {
      return;
    }
    List<String> guessed = proposal.guessedKeys();
    String remedy = context.costs.remedy();
    if (!guessed.isEmpty()) {
      String reason = "no statistics tell how many rows match on " + String.join(", ", guessed);
      throw new Declined(reason, remedy, null);
    } else if (!context.costs.costs().isClearlyCheaper(proposal.stockCost(), proposal.cost())) {
      throw new Declined("it is not clearly cheaper than Hive's plan", remedy, null);
    }
    boolean isCorrelated =
        graph.joins().stream()
            .flatMap(join -> Stream.concat(join.inputs().stream(), join.outputs().stream()))
            .anyMatch(this::keepsKey);
    if (proposal.growth() < CLEAR_GROWTH && isCorrelated) {
      String reason = "its joins do not multiply rows, and it would part steps that share a key";
      throw new Declined(reason, CostModel.FORCE, null);
    }
  }
}
