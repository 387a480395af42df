package io.hivebraid.engine;

import io.hivebraid.config.Settings;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Operators;
import io.hivebraid.rewrite.CellInput;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.runtime.operator.CellRecords;
import io.hivebraid.runtime.operator.DemuxDesc;
import io.hivebraid.runtime.operator.DemuxOperator;
import io.hivebraid.runtime.operator.Port;
import io.hivebraid.runtime.operator.ShuffleInput;
import io.hivebraid.runtime.operator.StepOperator;
import io.hivebraid.runtime.step.StepDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.HashTableDummyOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/**
 * Changes the operators of a plan. Hive's Vectorizer gives up on a vertex with an operator that it
 * does not know, so each feed ends in a plain projection until the Vectorizer has run.
 *
 * <pre>
 *   tap - [partial aggregate] - ReduceSink  ==&gt;  join or aggregate - followers
 *
 *   tap - Select - Mux  ==&gt;  Demux - step 1 - followers - Select - Handover
 *                                 \- step 2 - followers
 * </pre>
 */
public final class Splicer {
  private final Settings settings;
  private final Surgery surgery;
  private final Map<Feed, Operator<SelectDesc>> selects = new HashMap<>();
  private final Terminals terminals;

  public Splicer(Settings settings, Surgery surgery) {
    this.settings = settings;
    this.surgery = surgery;
    this.terminals = new Terminals(settings);
  }

  /**
   * Shares the scans and builds the fusions. The engine has to {@link Surgery#remember(BaseWork)}
   * its works before, and connects the vertices after.
   *
   * @param tapOf the operator that gives a feed its rows
   * @return for each fusion its reducer, named after its first stage
   */
  public Map<Fusion, ReduceWork> splice(Decisions decisions, Function<Feed, Operator<?>> tapOf)
      throws SemanticException {
    // First all feeds, since a tap may be an operator whose children are about to move.
    decisions.fusions().stream()
        .flatMap(fusion -> fusion.steps().stream())
        .flatMap(step -> step.feeds().stream())
        .forEach(feed -> project(feed, tapOf.apply(feed)));
    decisions.sharedScans().forEach(scan -> new ScanMerger(surgery).merge(scan));
    Map<Fusion, ReduceWork> reducers = new LinkedHashMap<>();
    for (Fusion fusion : decisions.fusions()) {
      reducers.put(fusion, reducer(fusion, demux(fusion, decisions)));
    }
    StepVectorizer vectorizer = new StepVectorizer(settings.conf(), terminals, surgery);
    reducers.forEach(
        (fusion, reducer) -> vectorizer.add(fusion, reducer.getReducer(), decisions.plan()));
    vectorizer.run();
    return reducers;
  }

  /** Ends each feed in its Mux or Handover. Call it once Hive has vectorized the works. */
  public void finish(List<BaseWork> works) {
    for (BaseWork work : works) {
      terminals.attach(work);
      if (work.getAnyRootOperator() instanceof DemuxOperator) {
        // Its records are blocks. Each step says for itself whether its output is vectorized.
        work.setVectorizationExamined(false);
      }
    }
  }

  private void project(Feed feed, Operator<?> tap) {
    Operator<SelectDesc> select =
        Wires.select(
            tap.getCompilationOpContext(),
            feed.columns(),
            Wires.columnNames(feed.columns().size()));
    Wires.cut(tap, feed.cut());
    Wires.link(tap, select);
    selects.put(feed, select);
  }

  private DemuxOperator demux(Fusion fusion, Decisions decisions) {
    Map<Feed, Port> ports = new HashMap<>();
    List<StepDesc> steps = new ArrayList<>();
    for (FusedStep step : fusion.steps()) {
      steps.add(step.desc());
      step.desc().setNumber(steps.size());
      step.feeds().forEach(feed -> ports.put(feed, new Port(steps.size(), feed.port())));
    }
    List<ShuffleInput> inputs = new ArrayList<>();
    for (CellInput input : fusion.inputs()) {
      String source = decisions.vertexOf(input.readers().get(0).shuffle().from());
      ShuffleInput shuffled =
          new ShuffleInput(inputs.size(), input.router(), source, input.keyText());
      List<SelectDesc> readers = new ArrayList<>();
      for (Feed reader : input.readers()) {
        shuffled.addReader(ports.get(reader), input.positions(readers.size()));
        readers.add(selects.get(reader).getConf());
      }
      inputs.add(shuffled);
      terminals.expectMux(readers, shuffled, input.types(), fusion);
    }
    DemuxOperator demux =
        new DemuxOperator(
            fusion.steps().get(0).anchor().getCompilationOpContext(),
            new DemuxDesc(inputs, steps, fusion.cells(), settings.memory()));
    fusion.steps().forEach(step -> addStep(demux, step));
    fusion.internalFeeds().forEach(feed -> terminals.handOver(selects.get(feed), ports.get(feed)));
    separateEvaluators(demux);
    demux.getChildOperators().forEach(step -> Quotients.share((StepOperator) step, surgery));
    return demux;
  }

  private static void addStep(DemuxOperator demux, FusedStep step) {
    Operator<?> last = new StepOperator(demux.getCompilationOpContext(), step.desc());
    Wires.link(demux, last);
    for (Operator<?> adapter : step.adapters()) {
      Wires.link(last, adapter);
      last = adapter;
    }
    if (step.replacesAnchor()) {
      Wires.moveChildren(step.lastReplaced(), last);
    } else {
      Wires.link(last, step.anchor());
    }
  }

  /** Both phases of an aggregate may now be in one vertex. */
  private static void separateEvaluators(DemuxOperator demux) {
    Operators.tree(demux).stream()
        .filter(GroupByOperator.class::isInstance)
        .flatMap(group -> ((GroupByOperator) group).getConf().getAggregators().stream())
        .forEach(call -> call.setGenericUDAFEvaluator(Aggregations.copyEvaluator(call)));
  }

  private static ReduceWork reducer(Fusion fusion, DemuxOperator demux) {
    ReduceWork reducer = new ReduceWork(fusion.vertex());
    reducer.setReducer(demux);
    reducer.setKeyDesc(CellRecords.keyTable());
    reducer.getTagToValueDesc().add(CellRecords.valueTable());
    reducer.setNumReduceTasks(fusion.reducers());
    reducer.setGatheringStats(
        fusion.stages().stream().anyMatch(stage -> stage.work().isGatheringStats()));
    Operators.tree(demux).stream()
        .filter(MapJoinOperator.class::isInstance)
        .flatMap(join -> join.getParentOperators().stream())
        .filter(HashTableDummyOperator.class::isInstance)
        .distinct()
        .forEach(table -> reducer.addDummyOp((HashTableDummyOperator) table));
    return reducer;
  }
}
