package io.hivebraid.physical;

import io.hivebraid.compat.Descs;
import io.hivebraid.plan.AggregateReducer;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.aggregate.Call;
import io.hivebraid.runtime.codec.Schema;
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

/**
 * A GROUP BY or DISTINCT as a hash aggregate, with or without Hive's partial aggregate above it.
 */
public final class Aggregate implements Operation {
  private static final String PARTIAL_NEEDED = "its partial aggregate does not match it";

  private final AggregateReducer reducer;
  private final Modes modes;
  private final boolean dropsPartial;
  private final PortColumns port;
  private final Shuffle first;
  private final int[] groupKeys;
  private final List<AggregateCall> calls = new ArrayList<>();
  private final Schema output;
  private final List<StepInput> inputs;

  public Aggregate(AggregateReducer reducer, Modes modes) throws Declined {
    this(reducer, modes, false);
  }

  private Aggregate(AggregateReducer reducer, Modes modes, boolean dropsPartial) throws Declined {
    this.reducer = reducer;
    this.modes = modes;
    this.dropsPartial = dropsPartial;
    port = new PortColumns(reducer.stage().inputs(), dropsPartial);
    first = reducer.stage().inputs().get(0);
    GroupByDesc group = reducer.desc();
    groupKeys = new int[Descs.keys(group).size()];
    for (int i = 0; i < groupKeys.length; i++) {
      groupKeys[i] = port.addReceived(Descs.keys(group).get(i));
    }
    List<TypeInfo> types =
        new ArrayList<>(port.schema().project(groupKeys).types().subList(0, outputKeys()));
    for (AggregationDesc call : Descs.aggregators(group)) {
      ColumnInfo result =
          lastReplaced().getSchema().getColumnInfo(Descs.outputNames(group).get(types.size()));
      Declined.when(result == null, "the type of an aggregate is not known");
      PartialAggregate.requireRowModeValue(call, lastReplaced(), modes);
      types.add(result.getType());
      calls.add(call(call, result.getType()));
    }
    inputs = port.inputs(port.addKeys(reducer));
    output = new Schema(Descs.outputNames(group), types);
  }

  public AggregateReducer reducer() {
    return reducer;
  }

  public Schema input() {
    return port.schema();
  }

  /** The input's columns that form the groups. */
  public int[] groupKeys() {
    return groupKeys.clone();
  }

  /** How many of those are output. */
  public int outputKeys() {
    return Aggregations.outputKeys(reducer.desc()).size();
  }

  public List<AggregateCall> calls() {
    return Collections.unmodifiableList(calls);
  }

  @Override
  public List<Stage> stages() {
    return Collections.singletonList(reducer.stage());
  }

  @Override
  public List<StepInput> inputs() {
    return inputs;
  }

  @Override
  public Schema output() {
    return output;
  }

  @Override
  public Operator<?> lastReplaced() {
    return reducer.stage().root();
  }

  @Override
  public Ordering stockOrdering() throws Declined {
    List<ExprNodeDesc> groups = first.resolve(Aggregations.outputKeys(reducer.desc()));
    int[] columns =
        Descs.keyCols(first.desc()).stream()
            .limit(groups.size())
            .mapToInt(key -> Expressions.indexOf(groups, Expressions.copy(key)))
            .toArray();
    Declined.when(
        Arrays.stream(columns).anyMatch(column -> column < 0), "a later step relies on its order");
    return Ordering.of(first.desc(), columns);
  }

  @Override
  public Operation withoutPartialAggregate(int onlyPort) throws Declined {
    return new Aggregate(reducer, modes, true);
  }

  private AggregateCall call(AggregationDesc last, TypeInfo result) throws Declined {
    // Hive finds the arguments of a DISTINCT call among the keys, and ignores its partial result.
    boolean twoPhases = dropsPartial && !last.getDistinct();
    AggregationDesc function = twoPhases ? partial(last, first) : last;
    List<PortColumns.Source> sources = new ArrayList<>();
    List<ExprNodeDesc> firstSources = new ArrayList<>();
    for (int i = 0; i < Descs.parameters(function).size(); i++) {
      int index = i;
      PortColumns.Source source =
          shuffle ->
              twoPhases
                  ? PartialAggregate.argument(
                      partial(last, shuffle), index, shuffle.source(), modes)
                  : port.onSource(shuffle.resolve(Descs.parameters(last).get(index)), shuffle);
      sources.add(source);
      firstSources.add(source.in(first));
    }
    Call.Kind kind = CallKinds.of(function, Expressions.types(firstSources), last, result);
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
    return new AggregateCall(kind, function, last, result, arguments, firstSources);
  }

  /** The call of a shuffle's partial aggregate whose results the given one merges. */
  private AggregationDesc partial(AggregationDesc last, Shuffle shuffle) throws Declined {
    GroupByDesc group = (GroupByDesc) shuffle.source().getConf();
    List<ExprNodeDesc> merged = shuffle.resolve(Descs.parameters(last));
    Declined.when(
        merged.size() != 1 || !(merged.get(0) instanceof ExprNodeColumnDesc), PARTIAL_NEEDED);
    String column = ((ExprNodeColumnDesc) merged.get(0)).getColumn();
    int index = Descs.outputNames(group).indexOf(column) - Descs.keys(group).size();
    Declined.when(index < 0, PARTIAL_NEEDED);
    AggregationDesc partial = Descs.aggregators(group).get(index);
    Declined.when(
        partial.getDistinct()
            || partial.getMode() != GenericUDAFEvaluator.Mode.PARTIAL1
            || CallKinds.takesRows(last),
        PARTIAL_NEEDED);
    PartialAggregate.requireRowModeValue(partial, shuffle.source(), modes);
    return partial;
  }

  /** The constant that an argument is, if any. Some functions insist on being told so. */
  private ExprNodeDesc constant(PortColumns.Source source) throws Declined {
    ExprNodeDesc constant = null;
    for (Shuffle shuffle : port.shuffles()) {
      ExprNodeDesc value = Lineage.atOrigin(source.in(shuffle), port.source(shuffle));
      if (value == null
          || !Expressions.columns(Collections.singleton(value)).isEmpty()
          || !(value instanceof ExprNodeConstantDesc || modes.anywhere().isSafe(value))
              && modes.isVectorized(port.source(shuffle))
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
}
