package io.hivebraid.engine;

import com.google.common.collect.Maps;
import io.hivebraid.compat.Descs;
import io.hivebraid.compat.VectorShim;
import io.hivebraid.config.Settings;
import io.hivebraid.engine.lower.Lowering;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MultiwayJoin;
import io.hivebraid.physical.MultiwayOutput;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.Parallelism;
import io.hivebraid.physical.PartialAggregate;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Round;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.aggregate.CellAggregateDesc;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.operator.CellRecords;
import io.hivebraid.runtime.operator.DemuxDesc;
import io.hivebraid.runtime.operator.DemuxOperator;
import io.hivebraid.runtime.operator.HashRouter;
import io.hivebraid.runtime.operator.Port;
import io.hivebraid.runtime.operator.ShuffleInput;
import io.hivebraid.runtime.operator.StepOperator;
import io.hivebraid.runtime.step.StepDesc;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/**
 * Changes the operators of a plan. Hive's Vectorizer gives up on a vertex with an operator that it
 * does not know, so each step's input ends in a plain projection until the Vectorizer has run.
 *
 * <pre>
 *   source - [partial aggregate] - ReduceSink  ==&gt;  join or aggregate - followers
 *
 *   source - Select - Mux  ==&gt;  Demux - step 1 - followers - Select - Handover
 *                                    \- step 2 - followers
 * </pre>
 */
public final class Splicer {
  private final Settings settings;
  private final StockVectorization stock;
  private final UndoLog undoLog;
  private final Vectorization vectorization;
  private final Map<StepInput, Operator<SelectDesc>> selects = new HashMap<>();
  private final Map<Fusion, ReduceWork> firstRounds = new HashMap<>();
  private final InputSinks sinks;

  public Splicer(Settings settings, StockVectorization stock, UndoLog undoLog) {
    this.settings = settings;
    this.stock = stock;
    this.undoLog = undoLog;
    vectorization = new Vectorization(settings.conf(), stock.modes(), undoLog);
    sinks = new InputSinks(settings);
  }

  /**
   * Shares the scans and builds the fusions. The engine has to {@link UndoLog#remember(BaseWork)}
   * its works before, and connects the vertices after.
   *
   * @param sourceOf the operator that gives an input its rows
   * @return for each fusion its reducer, named after its first stage
   */
  public Map<Fusion, ReduceWork> splice(
      PhysicalPlan plan, Function<StepInput, Operator<?>> sourceOf)
      throws SemanticException, Declined {
    // First all inputs, since a source may be an operator whose children are about to move.
    for (Fusion fusion : plan.fusions()) {
      Map<StepInput, PartialAggregate> partials = new HashMap<>();
      fusion.inputs().forEach(input -> partials.put(input.readers().get(0), input.partial()));
      for (Step step : fusion.steps()) {
        for (StepInput input : step.inputs()) {
          PartialAggregate partial = partials.get(input);
          selects.put(
              input,
              partial == null
                  ? project(sourceOf.apply(input), input.replaced(), input.columns())
                  : project(
                      Operators.parent(partial.operator()), partial.operator(), partial.columns()));
        }
      }
    }
    plan.sharedScans().forEach(scan -> new ScanMerger(undoLog).merge(scan));
    Map<Fusion, DemuxOperator> demuxes = new HashMap<>();
    plan.fusions().forEach(fusion -> demuxes.put(fusion, demux(fusion, plan)));
    sinks.skipProjections();
    Map<Fusion, ReduceWork> reducers = new LinkedHashMap<>();
    for (Fusion fusion : plan.fusions()) {
      DemuxOperator demux = demuxes.get(fusion);
      ReduceWork reducer = reducer(fusion.vertex(), fusion.lastParallelism(), demux);
      reducer.setGatheringStats(
          fusion.stages().stream().anyMatch(stage -> stage.work().isGatheringStats()));
      reducers.put(fusion, reducer);
      for (int i = 0; i < fusion.steps().size(); i++) {
        new StepVectorizer(vectorization, stock)
            .vectorize((StepOperator) demux.getChildOperators().get(i), fusion.steps().get(i));
      }
    }
    return reducers;
  }

  /** The reducer that stands between a spliced fusion and its senders; null if none does. */
  public ReduceWork firstRound(Fusion fusion) {
    return firstRounds.get(fusion);
  }

  /**
   * Vectorizes all of the query's works but the fused reducers, and then ends each input in its Mux
   * or Handover.
   */
  public void finish(Collection<Dag> rewritten) throws SemanticException, Declined {
    Set<BaseWork> works = new LinkedHashSet<>(stock.works());
    rewritten.forEach(dag -> works.addAll(dag.newScans()));
    for (BaseWork work : works) {
      undoLog.remember(work);
      if (stock.isUnchanged(work)) {
        stock.restore(work);
      } else if (stock.wasVectorized(work)
          || work instanceof MapWork && !work.getAllRootOperators().isEmpty()) {
        vectorization.vectorize(work, false);
      }
    }
    rewritten.forEach(dag -> dag.works().forEach(sinks::attach));
  }

  private Operator<SelectDesc> project(
      Operator<?> source, Operator<?> replaced, List<ExprNodeDesc> columns) {
    OperatorLinks.cut(source, replaced);
    return addProjection(source, replaced, columns);
  }

  /** A call that a projection would skip gets its argument from an earlier one. */
  private Operator<SelectDesc> addProjection(
      Operator<?> source, Operator<?> replaced, List<ExprNodeDesc> columns) {
    Predicate<ExprNodeDesc> isSkipped = VectorShim.CURRENT::skipsInProjection;
    Operator<?> parent = source;
    List<ExprNodeDesc> values = new ArrayList<>(columns);
    if (stock.modes().isVectorized(replaced) && columns.stream().anyMatch(isSkipped)) {
      values.replaceAll(value -> isSkipped.test(value) ? value.getChildren().get(0) : value);
      Operator<SelectDesc> earlier = addProjection(source, replaced, values);
      for (int i = 0; i < values.size(); i++) {
        String name = earlier.getConf().getOutputColumnNames().get(i);
        values.set(i, Expressions.column(name, values.get(i).getTypeInfo()));
        if (isSkipped.test(columns.get(i))) {
          ExprNodeDesc call = Expressions.copy(columns.get(i));
          call.getChildren().set(0, values.get(i));
          values.set(i, call);
        }
      }
      parent = earlier;
    }
    Operator<SelectDesc> select =
        OperatorEdits.select(source.getCompilationOpContext(), OperatorEdits.numbered(values));
    stock.modes().inherit(select, replaced);
    OperatorLinks.link(parent, select);
    return select;
  }

  private DemuxOperator demux(Fusion fusion, PhysicalPlan plan) {
    Lowering lowering = new Lowering(plan.stock(), settings.conf());
    Map<StepInput, Port> ports = new HashMap<>();
    List<StepDesc> steps = new ArrayList<>();
    for (Step step : fusion.steps()) {
      steps.add(lowering.descriptor(step, fusion));
      steps.get(steps.size() - 1).setNumber(steps.size());
      step.inputs().forEach(input -> ports.put(input, new Port(steps.size(), input.port())));
    }
    List<ShuffleInput> inputs = new ArrayList<>();
    for (MuxInput input : fusion.inputs()) {
      ShuffleInput shuffled =
          new ShuffleInput(
              inputs.size(),
              lowering.router(input, fusion),
              plan.vertexOf(input.readers().get(0).shuffle().from()),
              input.keyText(new Names(plan.stock())));
      List<Operator<SelectDesc>> readers = new ArrayList<>();
      for (StepInput reader : input.readers()) {
        shuffled.addReader(ports.get(reader), input.positions(readers.size()));
        readers.add(selects.get(reader));
      }
      inputs.add(shuffled);
      sinks.expectMux(readers, shuffled, input.types(), lowering.reduction(input, fusion), fusion);
    }
    if (fusion.twoRounds() != null) {
      Round merge = fusion.twoRounds().merge();
      String keys = ((CellAggregateDesc) steps.get(0)).getKeyText();
      ShuffleInput parts =
          new ShuffleInput(0, new HashRouter(merge.keys()), fusion.firstVertex(), keys);
      parts.addReader(new Port(1, 0), IntStream.range(0, merge.input.size()).toArray());
      firstRounds.put(
          fusion,
          reducer(
              fusion.firstVertex(),
              fusion.parallelism(),
              FirstRound.build(fusion, inputs, parts, lowering, settings)));
      inputs = Collections.singletonList(parts);
    }
    DemuxOperator demux =
        new DemuxOperator(
            fusion.stages().get(0).root().getCompilationOpContext(),
            new DemuxDesc(
                inputs, steps, Lowering.cells(fusion.lastParallelism()), settings.memory()));
    for (int i = 0; i < steps.size(); i++) {
      addStep(demux, fusion.steps().get(i), steps.get(i));
    }
    fusion
        .internalInputs()
        .forEach(input -> sinks.expectHandover(selects.get(input), ports.get(input)));
    separateEvaluators(demux);
    return demux;
  }

  private void addStep(DemuxOperator demux, Step step, StepDesc desc) {
    Operator<?> last = new StepOperator(demux.getCompilationOpContext(), desc);
    OperatorLinks.link(demux, last);
    Operator<?> root = step.stage().root();
    if (step.operation() instanceof MultiwayJoin) {
      last = addConditions(last, ((MultiwayJoin) step.operation()).result(), desc.output(), root);
    }
    if (step.operation().lastReplaced() == null) {
      OperatorLinks.link(last, root);
    } else {
      OperatorLinks.moveChildren(step.operation().lastReplaced(), last);
    }
    step.edits()
        .expressions()
        .forEach((operator, values) -> OperatorEdits.setExpressions(operator, values, undoLog));
    step.edits().projections().forEach(this::projectAbove);
  }

  /** Adds a filter for each condition of a multiway join, then its projection; returns the last. */
  private Operator<?> addConditions(
      Operator<?> step, MultiwayOutput result, Schema joined, Operator<?> stockJoin) {
    CompilationOpContext context = step.getCompilationOpContext();
    List<Operator<?>> added = new ArrayList<>();
    for (ExprNodeDesc condition : result.conditions()) {
      added.add(OperatorEdits.filter(context, Expressions.copy(condition), joined));
    }
    if (result.projection() != null) {
      added.add(
          OperatorEdits.select(
              context, Maps.transformValues(result.projection(), Expressions::copy)));
    }
    Operator<?> last = step;
    for (Operator<?> next : added) {
      stock.modes().inherit(next, stockJoin);
      OperatorLinks.link(last, next);
      last = next;
    }
    return last;
  }

  private void projectAbove(Operator<?> child, Map<String, ExprNodeDesc> columns) {
    Operator<?> parent = Operators.parent(child);
    Operator<?> select = OperatorEdits.select(parent.getCompilationOpContext(), columns);
    stock.modes().inherit(select, child);
    OperatorLinks.moveChildren(parent, select, Collections.singletonList(child));
    OperatorLinks.link(parent, select);
  }

  /** Both phases of an aggregate may now be in one vertex. */
  private void separateEvaluators(DemuxOperator demux) {
    Operators.tree(demux).stream()
        .filter(GroupByOperator.class::isInstance)
        .flatMap(group -> Descs.aggregators(((GroupByOperator) group).getConf()).stream())
        .forEach(
            call ->
                undoLog.set(
                    call::getGenericUDAFEvaluator,
                    call::setGenericUDAFEvaluator,
                    Aggregations.copyEvaluator(call)));
  }

  private static ReduceWork reducer(String name, Parallelism size, DemuxOperator demux) {
    ReduceWork reducer = new ReduceWork(name);
    reducer.setReducer(demux);
    reducer.setKeyDesc(CellRecords.keyTable());
    reducer.getTagToValueDesc().add(CellRecords.valueTable());
    reducer.setNumReduceTasks(size.planned);
    Operators.hashTables(Operators.tree(demux)).forEach(reducer::addDummyOp);
    return reducer;
  }
}
