package io.hivebraid.engine;

import io.hivebraid.config.Settings;
import io.hivebraid.engine.lower.Lowering;
import io.hivebraid.physical.Fusion;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.operator.ColumnSinkDesc;
import io.hivebraid.runtime.operator.HandoverDesc;
import io.hivebraid.runtime.operator.HandoverOperator;
import io.hivebraid.runtime.operator.MuxDesc;
import io.hivebraid.runtime.operator.MuxOperator;
import io.hivebraid.runtime.operator.MuxReaderDesc;
import io.hivebraid.runtime.operator.MuxReaderOperator;
import io.hivebraid.runtime.operator.Port;
import io.hivebraid.runtime.operator.ShuffleInput;
import io.hivebraid.runtime.operator.StepOperator;
import io.hivebraid.runtime.step.Reduction;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorSelectOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Puts a Mux, a Mux Reader or a Handover below each input's projection. A projection is known by
 * its descriptor, which the Vectorizer keeps when it replaces the operator.
 */
final class InputSinks {
  private final Settings settings;
  private final Map<OperatorDesc, Consumer<Operator<?>>> expected = new IdentityHashMap<>();

  /** The sinks that have one reader, by its projection, until the steps above them are built. */
  private final Map<Operator<SelectDesc>, Operator<? extends ColumnSinkDesc>> lone =
      new LinkedHashMap<>();

  /** The shared Muxes of the work at hand, each with the operator that its readers descend from. */
  private final Map<MuxOperator, Operator<?>> origins = new LinkedHashMap<>();

  /** The Vectorizer leaves a placeholder above a reducer's root. */
  private Set<Operator<?>> roots;

  InputSinks(Settings settings) {
    this.settings = settings;
  }

  void expectMux(
      List<Operator<SelectDesc>> readers,
      ShuffleInput input,
      List<TypeInfo> types,
      Reduction reduction,
      Fusion fusion) {
    CompilationOpContext context = fusion.stages().get(0).root().getCompilationOpContext();
    MuxOperator mux =
        new MuxOperator(
            context,
            new MuxDesc(
                input,
                types,
                reduction,
                Lowering.cells(fusion.parallelism()),
                settings.memory(),
                fusion.firstVertex()));
    if (readers.size() == 1) {
      lone.put(readers.get(0), mux);
      return;
    }
    for (int i = 0; i < readers.size(); i++) {
      MuxReaderDesc reader =
          new MuxReaderDesc(input, i, Expressions.types(readers.get(i).getConf().getColList()));
      expected.put(
          readers.get(i).getConf(),
          select -> {
            end(select, new MuxReaderOperator(context, reader, mux));
            Operator<?> origin = origin(select);
            if (origins.computeIfAbsent(mux, key -> origin) != origin) {
              throw new IllegalStateException("The readers of a Mux do not read the same rows");
            }
          });
    }
  }

  void expectHandover(Operator<SelectDesc> select, Port port) {
    HandoverDesc desc = new HandoverDesc(port, Expressions.types(select.getConf().getColList()));
    lone.put(select, new HandoverOperator(select.getCompilationOpContext(), desc));
  }

  /**
   * Where only projections of columns stand between a step and a sink, rows stay in their chunk.
   */
  void skipProjections() {
    lone.forEach(this::skipProjections);
    lone.clear();
  }

  private void skipProjections(
      Operator<SelectDesc> select, Operator<? extends ColumnSinkDesc> sink) {
    List<ExprNodeDesc> values = select.getConf().getColList();
    Operator<?> source = Operators.parent(select);
    while (source instanceof SelectOperator && Operators.parent(source) != null) {
      Operator<?> projection = source;
      values =
          values.stream()
              .map(value -> value == null ? null : Lineage.through(value, projection))
              .collect(Collectors.toList());
      source = Operators.parent(source);
    }
    int[] columns = source instanceof StepOperator ? positions(values, source) : null;
    if (columns == null) {
      expected.put(select.getConf(), found -> end(found, sink));
      return;
    }
    for (Operator<?> unused = select;
        unused != source && unused.getChildOperators().isEmpty();
        unused = Operators.parent(unused)) {
      OperatorLinks.cut(Operators.parent(unused), unused);
    }
    sink.getConf().takeChunks(columns);
    OperatorLinks.link(source, sink);
  }

  void attach(BaseWork work) {
    roots = work.getAllRootOperators();
    for (Operator<?> operator : Operators.of(work)) {
      Consumer<Operator<?>> ending = expected.remove(operator.getConf());
      if (ending != null) {
        ending.accept(operator);
      }
    }
    origins.forEach((mux, origin) -> OperatorLinks.link(origin, mux));
    origins.clear();
    List<Operator<?>> muxes = Operators.of(work);
    muxes.removeIf(operator -> !(operator instanceof MuxOperator));
    muxes.forEach(mux -> ((MuxOperator) mux).getConf().setSiblings(muxes.size()));
  }

  /** The place of each value among a step's columns; null if one has to be computed. */
  private static int[] positions(List<ExprNodeDesc> values, Operator<?> step) {
    List<ExprNodeDesc> columns = ((StepOperator) step).getConf().output().columns();
    int[] positions =
        values.stream()
            .mapToInt(value -> value == null ? -1 : Expressions.indexOf(columns, value))
            .toArray();
    return Arrays.stream(positions).anyMatch(position -> position < 0) ? null : positions;
  }

  private static void end(Operator<?> select, Operator<? extends ColumnSinkDesc> sink) {
    if (select instanceof VectorSelectOperator) {
      VectorSelectDesc vectors = (VectorSelectDesc) ((VectorSelectOperator) select).getVectorDesc();
      sink.getConf().takeBatches(vectors.getProjectedOutputColumns());
    }
    OperatorLinks.link(select, sink);
  }

  private Operator<?> origin(Operator<?> select) {
    Operator<?> at = select;
    while ((at.getConf() instanceof SelectDesc || at.getConf() instanceof FilterDesc)
        && !roots.contains(at)) {
      at = Operators.parent(at);
    }
    return at;
  }
}
