package io.hivebraid.physical;

import io.hivebraid.compat.Descs;
import io.hivebraid.config.Settings;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.runtime.aggregate.Call;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Hive's partial aggregate above a Mux, as the Mux runs it itself. */
public final class PartialAggregate {
  private static final String NOT_ON_COLUMNS = "only Hive's evaluators can compute it";

  private final GroupByOperator operator;
  private final List<ExprNodeDesc> columns = new ArrayList<>();
  private final int[] keys;
  private final List<AggregateCall> calls = new ArrayList<>();

  private final int[] output;

  /** The partial aggregate that is the source of a stream, if its Mux can run it. */
  public static Optional<PartialAggregate> of(
      MuxInput input, Fusion fusion, Plan stock, Settings settings) {
    StepInput reader = input.readers().get(0);
    if (!settings.isOn(Settings.CELL_AGGREGATE)
        || fusion.isGrid()
        || fusion.twoRounds() != null
        || input.readers().size() > 1
        || !reader.canBypassPartial(fusion, stock)) {
      return Optional.empty();
    }
    try {
      return Optional.of(new PartialAggregate(reader, stock.modes()));
    } catch (Declined needsHive) {
      return Optional.empty();
    }
  }

  private PartialAggregate(StepInput reader, Modes modes) throws Declined {
    operator = (GroupByOperator) reader.source();
    GroupByDesc desc = operator.getConf();
    Declined.when(desc.pruneGroupingSetId() || desc.getBucketGroup(), NOT_ON_COLUMNS);
    keys = new int[Descs.keys(desc).size()];
    for (int i = 0; i < keys.length; i++) {
      if (i != setPosition()) {
        TypeInfo type = Descs.keys(desc).get(i).getTypeInfo();
        Declined.when(!Codec.isPlain(type) || Expressions.hasFloatingPoint(type), NOT_ON_COLUMNS);
        keys[i] = add(Expressions.copy(Descs.keys(desc).get(i)));
      }
    }
    Declined.when(columns.isEmpty(), NOT_ON_COLUMNS);
    output = new int[reader.columns().size()];
    for (int i = 0; i < output.length; i++) {
      ExprNodeDesc sent = reader.columns().get(i);
      Declined.when(!(sent instanceof ExprNodeColumnDesc), NOT_ON_COLUMNS);
      int index = Descs.outputNames(desc).indexOf(((ExprNodeColumnDesc) sent).getColumn());
      Declined.when(
          index < 0
              || index < keys.length
                  && !Descs.keys(desc).get(index).getTypeInfo().equals(sent.getTypeInfo()),
          NOT_ON_COLUMNS);
      output[i] = index < keys.length ? index : keys.length + calls.size();
      if (index >= keys.length) {
        addCall(Descs.aggregators(desc).get(index - keys.length), sent.getTypeInfo(), modes);
      }
    }
  }

  private void addCall(AggregationDesc call, TypeInfo result, Modes modes) throws Declined {
    Call.Kind kind = CallKinds.of(call, Expressions.types(Descs.parameters(call)), call, result);
    Declined.when(kind == Call.Kind.HIVE || call.getDistinct(), NOT_ON_COLUMNS);
    requireRowModeValue(call, operator, modes);
    List<ExprNodeDesc> arguments = new ArrayList<>();
    for (int i = 0; i < Descs.parameters(call).size(); i++) {
      ExprNodeDesc argument = argument(call, i, operator, modes);
      Declined.when(!Codec.isPlain(argument.getTypeInfo()), NOT_ON_COLUMNS);
      int column = add(argument);
      arguments.add(input().column(column));
    }
    calls.add(new AggregateCall(kind, call, call, result, arguments, Descs.parameters(call)));
  }

  private int add(ExprNodeDesc value) throws Declined {
    Declined.when(value == null, NOT_ON_COLUMNS);
    if (Expressions.indexOf(columns, value) < 0) {
      columns.add(value);
    }
    return Expressions.indexOf(columns, value);
  }

  /** Hive's operator, which no longer runs. */
  public GroupByOperator operator() {
    return operator;
  }

  /** What it reads, as expressions on the output of that operator's parent. */
  public List<ExprNodeDesc> columns() {
    return Collections.unmodifiableList(columns);
  }

  public Schema input() {
    return PortColumns.numbered(Expressions.types(columns));
  }

  /** The position of each key among the columns. */
  public int[] keys() {
    return keys.clone();
  }

  /** Which key is the number of the grouping set, or -1. */
  public int setPosition() {
    GroupByDesc desc = operator.getConf();
    return desc.isGroupingSetsPresent() ? desc.getGroupingSetPosition() : -1;
  }

  public long[] sets() {
    return setPosition() < 0
        ? new long[1]
        : operator.getConf().getListGroupingSets().stream().mapToLong(Long::longValue).toArray();
  }

  /** The calls whose results are sent. */
  public List<AggregateCall> calls() {
    return Collections.unmodifiableList(calls);
  }

  /** For each column that is sent, its position among the keys and then the calls. */
  public int[] output() {
    return output.clone();
  }

  /** Cells compute what Hive's row-mode evaluators do. */
  static void requireRowModeValue(AggregationDesc call, Operator<?> operator, Modes modes)
      throws Declined {
    Declined.when(
        modes.isVectorized(operator) && !modes.anywhere().isSafe(call),
        "Hive computes " + call.getGenericUDAFName() + " on vectors, where its value may differ");
  }

  /** An argument of a partial aggregate's call, if a column can hold its very value. */
  static ExprNodeDesc argument(AggregationDesc call, int index, Operator<?> partial, Modes modes)
      throws Declined {
    ExprNodeDesc argument = Expressions.copy(Descs.parameters(call).get(index));
    Declined.when(argument == null, NOT_ON_COLUMNS);
    if (modes.isVectorized(partial) && mayExceedItsType(argument.getTypeInfo())) {
      ExprNodeDesc computed = Lineage.asFarAsKnown(argument, Operators.parent(partial));
      Declined.when(computed == null || !modes.anywhere().isSafe(computed), NOT_ON_COLUMNS);
    }
    return argument;
  }

  /** A vector may hold more than its type does. Hive aggregates that, and a cell would cut it. */
  private static boolean mayExceedItsType(TypeInfo type) {
    return !(type instanceof DecimalTypeInfo)
        && !Arrays.asList(
                TypeInfoFactory.longTypeInfo,
                TypeInfoFactory.doubleTypeInfo,
                TypeInfoFactory.stringTypeInfo)
            .contains(type);
  }
}
