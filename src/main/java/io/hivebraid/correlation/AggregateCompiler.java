package io.hivebraid.correlation;

import io.hivebraid.plan.AggregateStep;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.runtime.aggregate.Call;
import io.hivebraid.runtime.aggregate.CellAggregateDesc;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.step.SortOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Describes the reduce side of a GROUP BY as a hash aggregate, with or without its map side. */
final class AggregateCompiler {
  private static final String PARTIAL_NEEDED = "its partial aggregate does not match it";

  private final AggregateStep step;
  private final Names names;
  private final boolean skipsPartial;
  private final PortColumns port;
  private final Shuffle first;
  private final List<String> callTexts = new ArrayList<>();

  AggregateCompiler(AggregateStep step, Names names, boolean skipsPartial) {
    this.step = step;
    this.names = names;
    this.skipsPartial = skipsPartial;
    this.port = new PortColumns(step.stage().inputs(), skipsPartial);
    this.first = step.stage().inputs().get(0);
  }

  FusedStep compile() throws Unsupported {
    GroupByDesc group = step.desc();
    Operator<?> root = step.stage().root();
    int[] groupKeys = new int[group.getKeys().size()];
    List<TypeInfo> types = new ArrayList<>();
    for (int i = 0; i < groupKeys.length; i++) {
      groupKeys[i] = port.addReceived(group.getKeys().get(i));
      types.add(port.types().get(groupKeys[i]));
    }
    List<Call> calls = new ArrayList<>();
    for (AggregationDesc call : group.getAggregators()) {
      ColumnInfo result =
          root.getSchema().getColumnInfo(group.getOutputColumnNames().get(types.size()));
      Unsupported.when(result == null, "the type of an aggregate is not known");
      types.add(result.getType());
      calls.add(compile(call, result.getType()));
    }
    int[] keys = port.addKeys(step);
    CellAggregateDesc desc =
        new CellAggregateDesc(
            port.schema(),
            groupKeys,
            calls,
            new Schema(group.getOutputColumnNames(), types),
            names.of(first.resolve(group.getKeys()), first.tap()),
            callTexts);
    if (OrderRules.needsSortedOutput(step.stage())) {
      desc.setOrder(shuffleOrder());
    }
    return FusedStep.replacing(root, desc, port.feeds(keys));
  }

  /** The order in which Hive's own aggregate would output its groups. */
  private SortOrder shuffleOrder() throws Unsupported {
    List<ExprNodeDesc> groups = first.resolve(step.desc().getKeys());
    int[] columns =
        first.desc().getKeyCols().stream()
            .limit(groups.size())
            .mapToInt(key -> Expressions.indexOf(groups, Expressions.copy(key)))
            .toArray();
    Unsupported.when(
        Arrays.stream(columns).anyMatch(column -> column < 0), "a later step relies on its order");
    return new SortOrder(columns, first.desc().getOrder(), first.desc().getNullOrder());
  }

  private Call compile(AggregationDesc last, TypeInfo result) throws Unsupported {
    // Hive finds the arguments of a DISTINCT call among the keys, and ignores its partial result.
    boolean twoPhases = skipsPartial && !last.getDistinct();
    AggregationDesc function = twoPhases ? partial(last, first) : last;
    List<PortColumns.Source> sources = new ArrayList<>();
    List<ExprNodeDesc> shown = new ArrayList<>();
    for (int i = 0; i < function.getParameters().size(); i++) {
      int index = i;
      PortColumns.Source source =
          shuffle ->
              twoPhases
                  ? partialArgument(partial(last, shuffle), index, shuffle)
                  : port.fromFeed(shuffle.resolve(last.getParameters().get(index)), shuffle);
      sources.add(source);
      shown.add(source.in(first));
    }
    callTexts.add(
        last.getGenericUDAFName()
            + (last.getDistinct() ? "(DISTINCT " : "(")
            + names.of(shown, port.tap(first))
            + ")");
    Call.Kind kind = CallKinds.of(function, Expressions.types(shown), last, result);
    List<ExprNodeDesc> arguments = new ArrayList<>();
    for (PortColumns.Source source : sources) {
      ExprNodeDesc constant = constant(source);
      if (constant != null && kind == Call.Kind.HIVE) {
        arguments.add(constant);
      } else if (kind != Call.Kind.COUNT || !isNeverNull(constant)) {
        int column = port.add(source);
        arguments.add(port.schema().column(column));
      }
    }
    Call call = new Call(kind, copy(function, arguments), result);
    if (twoPhases) {
      call.finishWith(copy(last, Collections.emptyList()));
    }
    return call;
  }

  /** The call of a shuffle's partial aggregate whose results the given one merges. */
  private AggregationDesc partial(AggregationDesc last, Shuffle shuffle) throws Unsupported {
    GroupByDesc group = (GroupByDesc) shuffle.tap().getConf();
    List<ExprNodeDesc> merged = shuffle.resolve(last.getParameters());
    Unsupported.when(
        merged.size() != 1 || !(merged.get(0) instanceof ExprNodeColumnDesc), PARTIAL_NEEDED);
    String column = ((ExprNodeColumnDesc) merged.get(0)).getColumn();
    int index = group.getOutputColumnNames().indexOf(column) - group.getKeys().size();
    Unsupported.when(index < 0, PARTIAL_NEEDED);
    AggregationDesc partial = group.getAggregators().get(index);
    Unsupported.when(
        partial.getDistinct()
            || partial.getMode() != GenericUDAFEvaluator.Mode.PARTIAL1
            || CallKinds.takesRows(last),
        PARTIAL_NEEDED);
    return partial;
  }

  private ExprNodeDesc partialArgument(AggregationDesc partial, int index, Shuffle shuffle)
      throws Unsupported {
    ExprNodeDesc argument = Expressions.copy(partial.getParameters().get(index));
    Unsupported.when(argument == null, PARTIAL_NEEDED);
    // Vectorized Hive aggregates a computed FLOAT before it rounds it to 32 bits.
    Unsupported.when(
        argument.getTypeInfo().equals(TypeInfoFactory.floatTypeInfo)
            && !(Lineage.atOrigin(argument, port.tap(shuffle)) instanceof ExprNodeColumnDesc),
        PARTIAL_NEEDED);
    return argument;
  }

  /** The constant that an argument is, if any. Some functions insist on being told so. */
  private ExprNodeDesc constant(PortColumns.Source source) throws Unsupported {
    ExprNodeDesc constant = null;
    for (Shuffle shuffle : port.shuffles()) {
      ExprNodeDesc value = Lineage.atOrigin(source.in(shuffle), port.tap(shuffle));
      if (value == null
          || !Expressions.columns(Collections.singleton(value)).isEmpty()
          || constant != null && !constant.isSame(value)) {
        return null;
      }
      constant = value;
    }
    return constant;
  }

  private static boolean isNeverNull(ExprNodeDesc constant) {
    return constant instanceof ExprNodeConstantDesc
        && ((ExprNodeConstantDesc) constant).getValue() != null;
  }

  private static AggregationDesc copy(AggregationDesc call, List<ExprNodeDesc> arguments) {
    return new AggregationDesc(
        call.getGenericUDAFName(),
        Aggregations.copyEvaluator(call),
        new ArrayList<>(arguments),
        call.getDistinct(),
        call.getMode());
  }
}
