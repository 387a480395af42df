package io.hivebraid.physical;

import com.google.common.collect.Lists;
import io.hivebraid.compat.Descs;
import io.hivebraid.compat.Features;
import io.hivebraid.compat.HiveVars;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.window.Frame;
import io.hivebraid.runtime.window.Tie;
import io.hivebraid.runtime.window.WindowCall;
import io.hivebraid.runtime.window.WindowCall.Adder;
import io.hivebraid.runtime.window.WindowCall.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.parse.LeadLagInfo;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFAverage;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCumeDist;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFDenseRank;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFFirstValue;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFLag;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFLastValue;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFLead;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMin;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFNTile;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFPercentRank;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRowNumber;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Reads the functions of one of Hive's windows. Hive has several evaluators for each, which part
 * from SQL and from each other in places. A call is accepted only where Braid gives what the one
 * that would run does.
 */
final class WindowCalls {
  /** Leaves ten digits of Hive's 38 for the number of rows. */
  private static final int MOST_SUMMED_DIGITS = 28;

  /** Makes a value one of the step's columns. */
  interface Columns {
    int add(ExprNodeDesc value) throws Declined;
  }

  private static final String UNEVEN = "Hive's own evaluator has to compute ";
  private static final int MOST_ROWS = 10_000;
  private static final Map<Class<?>, Kind> KINDS = new HashMap<>();
  private static final List<Kind> RANKS =
      Arrays.asList(Kind.RANK, Kind.DENSE_RANK, Kind.PERCENT_RANK, Kind.CUME_DIST);

  static {
    KINDS.put(GenericUDAFRowNumber.class, Kind.ROW_NUMBER);
    KINDS.put(GenericUDAFRank.class, Kind.RANK);
    KINDS.put(GenericUDAFDenseRank.class, Kind.DENSE_RANK);
    KINDS.put(GenericUDAFPercentRank.class, Kind.PERCENT_RANK);
    KINDS.put(GenericUDAFCumeDist.class, Kind.CUME_DIST);
    KINDS.put(GenericUDAFNTile.class, Kind.NTILE);
    KINDS.put(GenericUDAFLag.class, Kind.LAG);
    KINDS.put(GenericUDAFLead.class, Kind.LEAD);
    KINDS.put(GenericUDAFFirstValue.class, Kind.FIRST_VALUE);
    KINDS.put(GenericUDAFLastValue.class, Kind.LAST_VALUE);
    KINDS.put(GenericUDAFMin.class, Kind.MIN);
    KINDS.put(GenericUDAFMax.class, Kind.MAX);
    KINDS.put(GenericUDAFCount.class, Kind.COUNT);
    KINDS.put(GenericUDAFSum.class, Kind.SUM);
    KINDS.put(GenericUDAFAverage.class, Kind.AVG);
  }

  private final PTFOperator operator;
  private final WindowTableFunctionDef def;
  private final boolean onVectors;

  /** Whether Hive computes on vectors, one value for each run of equal shuffle keys. */
  private final boolean byPeers;

  private final boolean nullsLast;
  private final HiveConf conf;
  private final List<WindowCall> calls = new ArrayList<>();

  /**
   * A reader.
   *
   * @param nullsLast whether NULL sorts last in the first ORDER BY key
   */
  WindowCalls(PTFOperator operator, boolean onVectors, boolean nullsLast, HiveConf conf) {
    this.operator = operator;
    this.def = (WindowTableFunctionDef) operator.getConf().getFuncDef();
    this.onVectors = onVectors;
    this.byPeers = onVectors && !Features.buffersWholePartitions();
    this.nullsLast = nullsLast;
    this.conf = conf;
  }

  List<WindowCall> read(Columns columns) throws Declined {
    LeadLagInfo nested = operator.getConf().getLlInfo();
    Declined.when(
        nested != null && nested.getLeadLagExprs() != null, UNEVEN + "a nested lag or lead");
    for (WindowFunctionDef function : def.getWindowFunctions()) {
      Declined.when(kind(function) == null || function.isDistinct(), UNEVEN + function.getName());
    }
    boolean streams = def.getWindowFunctions().stream().allMatch(this::canStream);
    Declined.when(
        conf.getIntVar(HiveVars.JOIN_CACHE_SIZE) <= 2 * MOST_ROWS
            || HiveVars.disablesValueCache(conf),
        "Hive's windows have smaller caches than by default, which changes their values");
    if (byPeers) {
      requireWholePeers();
    } else if (onVectors && !streams) {
      requireBufferedFaithfully();
    }
    for (WindowFunctionDef function : def.getWindowFunctions()) {
      TypeInfo result = Descs.columns(operator.getSchema()).get(calls.size()).getType();
      calls.add(call(function, result, onVectors ? canStream(function) : streams, columns));
    }
    return calls;
  }

  private static Kind kind(WindowFunctionDef function) {
    return KINDS.get(function.getWFnEval().getClass().getEnclosingClass());
  }

  private static List<ExprNodeDesc> values(List<? extends PTFExpressionDef> defs) {
    return defs == null
        ? Collections.emptyList()
        : Lists.transform(defs, PTFExpressionDef::getExprNode);
  }

  /** Whether Hive can compute it as the rows come. In row mode it does so for all or for none. */
  private boolean canStream(WindowFunctionDef function) {
    Kind kind = kind(function);
    WindowFrameDef frame = function.getWindowFrame();
    if (!kind.hasFrame()) {
      return kind.compareTo(Kind.DENSE_RANK) <= 0 || !onVectors && !kind.isRanking();
    }
    boolean countsRows = frame.getWindowType() == WindowType.ROWS;
    if (!onVectors) {
      return countsRows
          && !frame.isEndUnbounded()
          && !(kind == Kind.COUNT && frame.isStartUnbounded());
    }
    return kind == Kind.FIRST_VALUE
        || kind != Kind.LAST_VALUE
            && kind != Kind.COUNT
            && countsRows
            && frame.isStartUnbounded()
            && frame.getEnd().isCurrentRow();
  }

  /**
   * On vectors, Hive buffers a partition without its key, and puts that back by position. It finds
   * the buffered columns only for the outermost function of an argument.
   */
  private void requireBufferedFaithfully() throws Declined {
    List<String> partition =
        Lists.transform(values(def.getPartition().getExpressions()), ExprNodeDesc::getExprString);
    List<ExprNodeDesc> order = values(def.getOrder().getExpressions());
    List<String> restored = new ArrayList<>(operator.getSchema().getColumnNames());
    restored.retainAll(partition);
    restored.removeAll(Lists.transform(order, ExprNodeDesc::getExprString));
    boolean isFaithful =
        partition.subList(0, Math.min(restored.size(), partition.size())).equals(restored)
            && order.stream().allMatch(WindowCalls::isLeaf);
    for (WindowFunctionDef function : def.getWindowFunctions()) {
      for (ExprNodeDesc argument : values(function.getArgs())) {
        isFaithful &=
            canStream(function) || isLeaf(argument) && !restored.contains(argument.getExprString());
      }
    }
    Declined.when(
        !isFaithful, "Hive's vectorized window takes its keys or arguments from other columns");
  }

  /** Each frame ends with the row's peers there, even one that should be the whole partition. */
  private void requireWholePeers() throws Declined {
    List<ExprNodeDesc> partition = values(def.getPartition().getExpressions());
    List<ExprNodeDesc> order = values(def.getOrder().getExpressions());
    boolean isUnordered = ExprNodeDescUtils.isSame(partition, order);
    for (WindowFunctionDef function : def.getWindowFunctions()) {
      Kind kind = kind(function);
      List<ExprNodeDesc> arguments = values(function.getArgs());
      boolean isExact =
          kind == Kind.COUNT
              || Arrays.asList(Kind.SUM, Kind.MIN, Kind.MAX).contains(kind)
                  && !Expressions.hasFloatingPoint(arguments.get(0).getTypeInfo());
      Declined.when(
          !kind.isRanking()
              && !(isExact
                  && arguments.stream().allMatch(WindowCalls::isLeaf)
                  && (isUnordered || function.getWindowFrame().getEnd().isCurrentRow())),
          UNEVEN + function.getName());
    }
    Declined.when(
        !Stream.concat(partition.stream(), order.stream())
            .allMatch(ExprNodeColumnDesc.class::isInstance),
        "Hive's vectorized window takes its keys or arguments from other columns");
  }

  private static boolean isLeaf(ExprNodeDesc value) {
    return value instanceof ExprNodeColumnDesc || value instanceof ExprNodeConstantDesc;
  }

  private WindowCall call(
      WindowFunctionDef function, TypeInfo result, boolean streams, Columns columns)
      throws Declined {
    Kind kind = kind(function);
    String uneven = UNEVEN + function.getName();
    List<ExprNodeDesc> arguments = values(function.getArgs());
    if (kind.isRanking()) {
      WindowCall call = new WindowCall(kind, null, WindowCall.NO_COLUMN, result);
      call.setAmount(kind == Kind.NTILE ? positive(arguments.get(0), uneven) : 0);
      return call;
    }
    Frame frame = kind.hasFrame() ? frame(function.getWindowFrame(), uneven) : null;
    if (kind == Kind.COUNT && arguments.isEmpty()) {
      return new WindowCall(kind, frame, WindowCall.NO_COLUMN, result);
    }
    TypeInfo type = arguments.get(0).getTypeInfo();
    Declined.when(!Codec.isPlain(type), uneven);
    WindowCall call = new WindowCall(kind, frame, columns.add(arguments.get(0)), result);
    boolean isAccepted;
    if (kind == Kind.COUNT) {
      isAccepted = arguments.size() == 1;
    } else if (kind == Kind.SUM || kind == Kind.AVG) {
      call.setAdder(
          streams && !byPeers
              ? Adder.RUNNING
              : onVectors && !byPeers ? Adder.MOVING_VECTORS : Adder.MOVING);
      isAccepted = addsUp(kind, type, frame, streams);
    } else {
      isAccepted = type.equals(result) && picks(call, function, arguments, uneven);
    }
    Declined.when(!isAccepted, uneven);
    return call;
  }

  private boolean addsUp(Kind kind, TypeInfo type, Frame frame, boolean streams) {
    boolean onlyGrows = frame.preceding == Frame.UNBOUNDED;
    boolean isDecimal = type instanceof DecimalTypeInfo;
    boolean isExact =
        CallKinds.isInteger(type)
            || isDecimal && ((DecimalTypeInfo) type).precision() <= MOST_SUMMED_DIGITS;
    if (!isExact && !(onlyGrows && Expressions.hasFloatingPoint(type))
        || streams && !onlyGrows && Features.sumsNullsToZero()) {
      return false;
    }
    // A running average on vectors drops its fraction, or gives NULL for a NULL. In row mode a
    // moving one may be NaN, or cut a sum of decimals to the type of their average.
    return kind == Kind.SUM
        || (onVectors
            ? !streams
            : onlyGrows && (!isDecimal || streams || frame.isWholePartition()));
  }

  /** Completes a call that gives the value of one row, and says whether it is accepted. */
  private boolean picks(
      WindowCall call, WindowFunctionDef function, List<ExprNodeDesc> arguments, String uneven)
      throws Declined {
    TypeInfo type = arguments.get(0).getTypeInfo();
    Frame frame = call.frame();
    if (frame == null) {
      call.setAmount(arguments.size() > 1 ? positive(arguments.get(1), uneven) : 1);
      if (arguments.size() > 2) {
        call.setDefault(otherwise(arguments.get(2), type, uneven));
      }
      return true;
    }
    boolean onlyGrows = frame.preceding == Frame.UNBOUNDED;
    if (call.kind() == Kind.MIN || call.kind() == Kind.MAX) {
      // On vectors, a decimal does not always beat one of the other sign.
      return (onlyGrows || !frame.isRange && frame.following != Frame.UNBOUNDED)
          && !Expressions.hasFloatingPoint(type)
          && !(onVectors && type instanceof DecimalTypeInfo);
    }
    Object flag =
        arguments.size() > 1 ? constant(arguments.get(1)) : !Features.respectsNulls(function);
    if (Boolean.TRUE.equals(flag)) {
      call.skipNulls();
      return onlyGrows && !onVectors;
    }
    // On vectors, the first value is that of the partition, whatever the frame.
    return flag != null && (onlyGrows || !onVectors || call.kind() == Kind.LAST_VALUE);
  }

  /** On vectors, Hive reads any default as a whole number. */
  private ExprNodeConstantDesc otherwise(ExprNodeDesc value, TypeInfo type, String uneven)
      throws Declined {
    Object given = constant(value);
    if (given != null
        && value.getTypeInfo().equals(type)
        && (!onVectors || CallKinds.isInteger(type))) {
      return (ExprNodeConstantDesc) value.clone();
    }
    Declined.when(!(given instanceof Integer), uneven);
    if (type.equals(TypeInfoFactory.longTypeInfo) || type.equals(TypeInfoFactory.doubleTypeInfo)) {
      return new ExprNodeConstantDesc(given);
    }
    Declined.when(!(type instanceof DecimalTypeInfo) || !given.equals(0), uneven);
    return new ExprNodeConstantDesc(type, HiveDecimal.ZERO);
  }

  private static Object constant(ExprNodeDesc value) {
    return value instanceof ExprNodeConstantDesc ? ((ExprNodeConstantDesc) value).getValue() : null;
  }

  private static int positive(ExprNodeDesc value, String uneven) throws Declined {
    Object number = constant(value);
    Declined.when(!(number instanceof Integer) || (Integer) number < 1, uneven);
    return (Integer) number;
  }

  private Frame frame(WindowFrameDef stock, String uneven) throws Declined {
    Declined.when(stock.getStart().isFollowing() || stock.getEnd().isPreceding(), uneven);
    Frame frame =
        new Frame(
            stock.getWindowType() == WindowType.RANGE,
            Math.abs(stock.getStart().getRelativeOffset()),
            stock.getEnd().getRelativeOffset());
    for (int bound : new int[] {frame.preceding, frame.following}) {
      Declined.when(
          Frame.isOffset(bound) && (frame.isRange ? !measuresRanges(frame) : bound > MOST_ROWS),
          uneven);
    }
    return frame;
  }

  /** Hive's distance of BIGINTs overflows, and it takes NULLs to be where a setting puts them. */
  private boolean measuresRanges(Frame frame) {
    List<ExprNodeDesc> order = values(def.getOrder().getExpressions());
    return order.size() == 1
        && order.get(0) instanceof ExprNodeColumnDesc
        && order.get(0).getTypeString().matches("(tiny|small)?int|date")
        && (nullsLast ? HiveVars.sortsNullsLast(conf) : !Frame.isOffset(frame.following));
  }

  /** How the ranking functions compare each ORDER BY key; nothing if there are none. */
  List<Tie> rankTies(List<TypeInfo> types) {
    List<Tie> ties = new ArrayList<>();
    if (calls.stream().anyMatch(call -> RANKS.contains(call.kind()))) {
      for (TypeInfo type : types) {
        boolean isString = type.equals(TypeInfoFactory.stringTypeInfo);
        Tie inRows =
            isString ? Tie.RECODED : Expressions.hasFloatingPoint(type) ? Tie.ONE_ZERO : Tie.EXACT;
        ties.add(onVectors ? Tie.EXACT : inRows);
      }
    }
    return ties;
  }

  /** The same for RANGE frames. */
  List<Tie> peerTies(List<TypeInfo> types) throws Declined {
    List<Tie> ties = new ArrayList<>();
    if (calls.stream()
        .map(WindowCall::frame)
        .anyMatch(frame -> frame != null && frame.isRange && !frame.isWholePartition())) {
      for (TypeInfo type : types) {
        Declined.when(Expressions.hasFloatingPoint(type), UNEVEN + "a RANGE over NaN");
        boolean isText = type.getTypeName().matches("string|(var)?char.*");
        if (byPeers) {
          ties.add(Tie.EXACT);
        } else if (onVectors) {
          boolean isTime = type.equals(TypeInfoFactory.timestampTypeInfo);
          ties.add(isText ? Tie.PLATFORM_DECODED : isTime ? Tie.SECONDS : Tie.EXACT);
        } else {
          ties.add(isText && def.getOrder().getExpressions().size() == 1 ? Tie.DECODED : Tie.EXACT);
        }
      }
    }
    return ties;
  }
}
