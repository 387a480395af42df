package io.hivebraid.plan;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.udf.UDFToDouble;
import org.apache.hadoop.hive.ql.udf.UDFToLong;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMin;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMinus;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMultiply;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNot;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPPlus;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToDecimal;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Knows where Hive's vectorized operators and its row-mode ones give the same values. They part on
 * FLOAT arithmetic, NaN, CHAR padding and many casts, so what stock Hive would run row by row is
 * vectorized only if it is listed here.
 */
public final class VectorSafety {
  private static final List<Class<?>> LOGIC =
      Arrays.asList(
          GenericUDFOPAnd.class,
          GenericUDFOPOr.class,
          GenericUDFOPNot.class,
          GenericUDFOPNull.class,
          GenericUDFOPNotNull.class);
  private static final List<Class<?>> COMPARISONS =
      Arrays.asList(
          GenericUDFOPEqual.class,
          GenericUDFOPNotEqual.class,
          GenericUDFOPLessThan.class,
          GenericUDFOPEqualOrLessThan.class,
          GenericUDFOPGreaterThan.class,
          GenericUDFOPEqualOrGreaterThan.class);
  private static final List<Class<?>> ARITHMETIC =
      Arrays.asList(GenericUDFOPPlus.class, GenericUDFOPMinus.class, GenericUDFOPMultiply.class);
  private static final List<Class<?>> WIDENINGS =
      Arrays.asList(UDFToLong.class, UDFToDouble.class, GenericUDFToDecimal.class);
  private static final List<String> COMPARABLE =
      Arrays.asList("integer", "decimal", "string", "date", "timestamp");
  private static final List<String> NUMBERS = Arrays.asList("integer", "decimal", "double");

  private final boolean wrapsOverflow;
  private final List<String> operands;

  /** For what follows a fused step. */
  public VectorSafety(HiveConf conf) {
    this(conf, NUMBERS);
  }

  /** For a scan, whose decimals may be 64-bit ones, which have arithmetic of their own. */
  public static VectorSafety ofScans(HiveConf conf) {
    return new VectorSafety(conf, Arrays.asList("integer", "double"));
  }

  private VectorSafety(HiveConf conf, List<String> operands) {
    this.operands = operands;
    wrapsOverflow = conf.getBoolVar(HiveConf.ConfVars.HIVE_VECTORIZATION_USE_CHECKED_EXPRESSIONS);
  }

  public boolean isSafe(Operator<?> operator) {
    List<ExprNodeDesc> compared = Collections.emptyList();
    if (operator instanceof GroupByOperator) {
      GroupByDesc group = ((GroupByOperator) operator).getConf();
      compared = group.getKeys();
      if (!group.getAggregators().stream().allMatch(VectorSafety::isSafe)) {
        return false;
      }
    } else if (operator instanceof MapJoinOperator) {
      MapJoinDesc join = ((MapJoinOperator) operator).getConf();
      compared = join.getKeys().get((byte) join.getPosBigTable());
    }
    return Expressions.types(compared).stream().noneMatch(Expressions::hasFloatingPoint)
        && Operators.expressions(operator).stream().allMatch(this::isSafe);
  }

  public boolean isSafe(ExprNodeDesc expression) {
    return Expressions.nodes(expression).allMatch(this::isSafeNode);
  }

  private static boolean isSafe(AggregationDesc call) {
    Class<?> function = call.getGenericUDAFEvaluator().getClass().getEnclosingClass();
    if (function == GenericUDAFMin.class || function == GenericUDAFMax.class) {
      return allOneOf(call.getParameters(), COMPARABLE);
    }
    return function == GenericUDAFCount.class
        || function == GenericUDAFSum.class && allOneOf(call.getParameters(), NUMBERS);
  }

  private boolean isSafeNode(ExprNodeDesc node) {
    if (!(node instanceof ExprNodeGenericFuncDesc)) {
      return node instanceof ExprNodeColumnDesc
          || node instanceof ExprNodeConstantDesc
              && ((ExprNodeConstantDesc) node).getValue() != null;
    }
    Class<?> function = Expressions.functionClass((ExprNodeGenericFuncDesc) node);
    List<ExprNodeDesc> arguments = node.getChildren();
    if (COMPARISONS.contains(function)) {
      return allOneOf(arguments, COMPARABLE);
    } else if (function == GenericUDFBetween.class) {
      return allOneOf(arguments.subList(1, arguments.size()), COMPARABLE);
    } else if (ARITHMETIC.contains(function)) {
      return allOneOf(arguments, operands) && (wrapsOverflow || !isNarrowInteger(node));
    } else if (WIDENINGS.contains(function)) {
      return family(arguments.get(0)).equals("integer");
    }
    return LOGIC.contains(function);
  }

  /** Whether all are of the same family of types, and that is one of those given. */
  private static boolean allOneOf(List<ExprNodeDesc> values, List<String> families) {
    return families.stream()
        .anyMatch(family -> values.stream().allMatch(value -> family(value).equals(family)));
  }

  /** Vectors hold every integer in a long, where one of these overflows later than it should. */
  private static boolean isNarrowInteger(ExprNodeDesc value) {
    return value.getTypeString().matches("(tiny|small)?int");
  }

  private static String family(ExprNodeDesc value) {
    String name = TypeInfoUtils.getBaseName(value.getTypeString());
    return name.matches("(tiny|small|big)?int") ? "integer" : name;
  }
}
