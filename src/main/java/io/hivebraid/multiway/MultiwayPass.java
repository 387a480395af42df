package io.hivebraid.multiway;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.multiway.graph.GraphReader;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.search.JoinTree;
import io.hivebraid.multiway.search.PlanSearch;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Finding;
import io.hivebraid.rewrite.Pass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Replaces inner joins on different keys by one shuffle over a grid of cells.
 *
 * <p>Each key is a dimension of the grid, and a row goes to every cell that agrees with the keys
 * that it has. The rows of one result agree on all keys, so they meet in exactly one cell.
 */
public final class MultiwayPass implements Pass {
  /** For all the searches of a query. It leaves the rest of a second to lay out the grids. */
  private static final long SEARCH_NANOS = TimeUnit.MILLISECONDS.toNanos(600);

  /** An intermediate result multiplies rows if it is this many times larger than its inputs. */
  private static final double CLEAR_GROWTH = 2;

  private static final String FORCE = "SET hivevar:" + Settings.MODE + "=always;";

  private final Settings settings;
  private final CostModel costs;
  private Decisions decisions;
  private Names names;
  private long searchNanos;

  public MultiwayPass(Settings settings, CostModel costs) {
    this.settings = settings;
    this.costs = costs;
  }

  @Override
  public void decide(Decisions earlier) {
    decisions = earlier;
    names = new Names(decisions.plan());
    List<Stage> lastFirst = new ArrayList<>(decisions.plan().stages());
    Collections.reverse(lastFirst);
    Set<Stage> seen = new HashSet<>();
    for (Stage stage : lastFirst) {
      if (GraphReader.isJoin(stage) && !seen.contains(stage) && !decisions.isFused(stage)) {
        GraphReader reader = new GraphReader(join -> !decisions.isFused(join));
        try {
          JoinGraph graph = reader.read(stage);
          seen.addAll(graph.joins());
          reader.bounds().entrySet().stream()
              .filter(bound -> graph.joins().contains(bound.getKey().to()))
              .forEach(bound -> reportBound(bound.getKey(), bound.getValue()));
          consider(graph, !decisions.plan().joinsStagesByFiles());
        } catch (Unsupported unfit) {
          stage.inputs().forEach(input -> reportBound(input, unfit.getMessage()));
        }
      }
    }
  }

  /** Says why two joins on different keys stay apart. */
  private void reportBound(Shuffle shuffle, String reason) {
    if (GraphReader.isJoin(shuffle.from()) && !Correlated.keepsKey(shuffle)) {
      String subject = names.of(shuffle.from()) + " and " + names.of(shuffle.to());
      decisions.report(Finding.declined(Finding.Kind.MULTIWAY, subject, null, reason));
    }
  }

  /**
   * Decides on one graph.
   *
   * @param mayReorder false on MapReduce, where the files between jobs fix each result's columns
   */
  private void consider(JoinGraph graph, boolean mayReorder) {
    Group whole = Group.ofAll(graph);
    if (whole.hasCommonKey()) {
      return;
    }
    if (!settings.isOn(Settings.MULTIWAY)) {
      String subject = new Labels(graph, names).of(graph.all());
      decisions.report(
          Finding.declined(Finding.Kind.MULTIWAY, subject, null, Settings.MULTIWAY + " is false")
              .remedy("SET hivevar:" + Settings.MULTIWAY + "=true;"));
      return;
    }
    List<Piece> pieces =
        settings.ignoresCost()
            ? Collections.emptyList()
            : Piece.cut(graph, search(graph, mayReorder));
    if (pieces.isEmpty()) {
      // In cost mode Hive's plan has won, and the user is shown what the one group would cost.
      pieces = Collections.singletonList(new Piece(graph, Collections.singletonList(whole)));
    }
    pieces.forEach(this::settle);
  }

  private JoinTree search(JoinGraph graph, boolean mayReorder) {
    GraphPrices prices = new GraphPrices(graph, settings, costs);
    long start = System.nanoTime() - searchNanos;
    JoinTree tree =
        PlanSearch.cheapest(
            prices.hivesPlan(), prices, mayReorder, () -> System.nanoTime() - start > SEARCH_NANOS);
    searchNanos = System.nanoTime() - start;
    return tree;
  }

  /** Accepts a piece or declines it. One that needs a new order first tries again in Hive's. */
  private void settle(Piece piece) {
    boolean reorders = piece.groups.size() > 1;
    Optional<Proposal> proposal = propose(piece);
    Optional<String> conflict = proposal.flatMap(made -> decisions.conflict(made.fusions()));
    Optional<Finding> refusal =
        conflict.isPresent()
            ? Optional.of(proposal.get().declined(conflict.get()))
            : proposal.flatMap(made -> objection(made, piece.graph));
    if (proposal.isPresent() && !refusal.isPresent()) {
      proposal.get().fusions().forEach(decisions::accept);
      decisions.report(proposal.get().applied());
    } else if (reorders) {
      consider(piece.graph, false);
    } else {
      refusal.ifPresent(decisions::report);
      if (conflict.isPresent()) {
        piece.withoutLastJoin().forEach(smaller -> consider(smaller, false));
      }
    }
  }

  /** Nothing if no group replicates: to reorder two-way joins is Hive's business. */
  private Optional<Proposal> propose(Piece piece) {
    try {
      return piece.groups.stream().allMatch(Group::hasCommonKey)
          ? Optional.empty()
          : Optional.of(new Proposal(piece.graph, piece.groups, settings, costs, names));
    } catch (Unsupported onlyInHivesOrder) {
      return Optional.empty();
    }
  }

  private Optional<Finding> objection(Proposal proposal, JoinGraph graph) {
    if (settings.ignoresCost()) {
      return Optional.empty();
    }
    List<String> guessed = proposal.guessedKeys();
    if (!guessed.isEmpty()) {
      String reason = "no statistics tell how many rows match on " + String.join(", ", guessed);
      return Optional.of(proposal.declined(reason).remedy(costs.remedy()));
    }
    if (proposal.cost() * costs.costs().margin() > proposal.hivesCost()) {
      return Optional.of(
          proposal.declined("it is not clearly cheaper than Hive's plan").remedy(costs.remedy()));
    }
    if (proposal.growth() < CLEAR_GROWTH && Correlated.anyJoinOf(graph)) {
      String reason =
          "its joins do not multiply rows, and it would break up a job-flow correlation";
      return Optional.of(proposal.declined(reason).remedy(FORCE));
    }
    return Optional.empty();
  }
}
