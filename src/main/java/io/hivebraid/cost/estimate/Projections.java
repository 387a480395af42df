package io.hivebraid.cost.estimate;

import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.stats.Types;
import io.hivebraid.plan.Expressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;

/** Estimates the values of Hive's expressions. */
public final class Projections {
  private static final double FEW_VALUES = 10;

  /** Functions whose results are about as many as their arguments' values, or their own bound. */
  private static final List<String> KEEP_VALUES_APART =
      Arrays.asList(
          "GenericUDFOPPlus",
          "GenericUDFOPMinus",
          "GenericUDFOPMultiply",
          "GenericUDFOPNegative",
          "GenericUDFOPMod",
          "GenericUDFPosMod",
          "GenericUDFConcat",
          "GenericUDFUpper",
          "GenericUDFLower",
          "GenericUDFToString",
          "GenericUDFCoalesce",
          "UDFYear",
          "UDFMonth",
          "UDFDayOfMonth",
          "UDFHour",
          "UDFMd5");

  private Projections() {}

  /** The rows with the expressions as their only columns, under the given names. */
  public static RowsEstimate select(
      RowsEstimate input, List<String> names, List<ExprNodeDesc> expressions) {
    RowsEstimate all = input;
    Map<String, String> sources = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(names.size(), expressions.size()); i++) {
      all = including(all, expressions.get(i));
      sources.put(names.get(i), nameOf(expressions.get(i)));
    }
    return all.rename(sources);
  }

  /** The rows with the expressions as their only columns, named by {@link #numbered}. */
  public static RowsEstimate select(RowsEstimate input, List<ExprNodeDesc> expressions) {
    return select(input, numbered("", expressions.size()), expressions);
  }

  static List<String> numbered(String prefix, int count) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      names.add(prefix + i);
    }
    return names;
  }

  /** The rows with the expression among their columns, under {@link #nameOf}. */
  static RowsEstimate including(RowsEstimate rows, ExprNodeDesc expression) {
    String name = nameOf(expression);
    return rows.has(name) ? rows : rows.with(name, computed(rows, uncast(expression)));
  }

  static String nameOf(ExprNodeDesc expression) {
    ExprNodeDesc plain = uncast(expression);
    return plain instanceof ExprNodeColumnDesc
        ? ((ExprNodeColumnDesc) plain).getColumn()
        : plain.getExprString();
  }

  /** A constant as a histogram would hold it; NaN for anything else. */
  static double number(ExprNodeDesc expression) {
    Object value =
        expression instanceof ExprNodeConstantDesc
            ? ((ExprNodeConstantDesc) expression).getValue()
            : null;
    if (value instanceof Number) {
      return ((Number) value).doubleValue();
    } else if (value instanceof HiveDecimal) {
      return ((HiveDecimal) value).doubleValue();
    } else if (value instanceof Date) {
      return ((Date) value).toEpochDay();
    } else if (value instanceof Timestamp) {
      return ((Timestamp) value).toEpochSecond();
    }
    return Double.NaN;
  }

  /** The function that an expression calls; null if it is no call. */
  static GenericUDF function(ExprNodeDesc expression) {
    return expression instanceof ExprNodeGenericFuncDesc
        ? ((ExprNodeGenericFuncDesc) expression).getGenericUDF()
        : null;
  }

  /** Looks through casts between numeric types or between text types, which keep the values. */
  private static ExprNodeDesc uncast(ExprNodeDesc expression) {
    if (function(expression) == null || !FunctionRegistry.isOpCast(expression)) {
      return expression;
    }
    ExprNodeDesc argument = expression.getChildren().get(0);
    PrimitiveGrouping group = grouping(expression);
    boolean kept =
        group == grouping(argument)
            && (group == PrimitiveGrouping.NUMERIC_GROUP
                || group == PrimitiveGrouping.STRING_GROUP);
    return kept ? uncast(argument) : expression;
  }

  private static PrimitiveGrouping grouping(ExprNodeDesc expression) {
    return PrimitiveObjectInspectorUtils.getPrimitiveGrouping(
        Types.category(expression.getTypeInfo()));
  }

  private static ColumnEstimate computed(RowsEstimate rows, ExprNodeDesc expression) {
    double width = Types.width(expression.getTypeInfo());
    if (expression instanceof ExprNodeConstantDesc) {
      boolean isNull = ((ExprNodeConstantDesc) expression).getValue() == null;
      return ColumnEstimate.of(1, isNull ? 1 : 0, width);
    }
    List<ExprNodeDesc> arguments = expression.getChildren();
    double most = Math.min(rows.rows(), Types.mostValues(expression.getTypeInfo()));
    if (function(expression) == null || arguments.isEmpty()) {
      return ColumnEstimate.guess(most, width);
    }
    RowsEstimate inputs = select(rows, arguments);
    double distinct =
        Math.min(Math.min(most, inputs.distinct(inputs.names())), mostResults(expression, inputs));
    boolean guessed = inputs.names().stream().anyMatch(name -> inputs.column(name).isGuessed());
    // A bound is no evidence that there are that many values, unless there are few in any case.
    boolean isKnown =
        distinct <= FEW_VALUES || !guessed && KEEP_VALUES_APART.contains(name(expression));
    return isKnown ? ColumnEstimate.of(distinct, 0, width) : ColumnEstimate.guess(distinct, width);
  }

  private static String name(ExprNodeDesc call) {
    return Expressions.functionClass((ExprNodeGenericFuncDesc) call).getSimpleName();
  }

  /** The bound that some common functions put on their number of results. */
  private static double mostResults(ExprNodeDesc call, RowsEstimate inputs) {
    List<ExprNodeDesc> arguments = call.getChildren();
    String name = name(call);
    switch (name) {
      case "GenericUDFOPMod":
      case "GenericUDFPosMod":
        double divisor = Math.abs(number(arguments.get(1)));
        return Double.isNaN(divisor) ? Double.POSITIVE_INFINITY : divisor;
      case "UDFYear":
        return Math.min(100, Math.ceil(inputs.column("0").distinct() / 365));
      case "GenericUDFQuarter":
        return 4;
      case "UDFMonth":
        return 12;
      case "UDFHour":
        return 24;
      case "UDFDayOfMonth":
        return 31;
      case "GenericUDFIf":
      case "GenericUDFWhen":
        return branchValues(inputs, name.equals("GenericUDFIf") ? 3 : arguments.size());
      default:
        return Double.POSITIVE_INFINITY;
    }
  }

  /** The arguments alternate between a condition and its result, and may end with a default. */
  private static double branchValues(RowsEstimate inputs, int arguments) {
    double values = 0;
    for (int i = 1; i < arguments; i++) {
      if (i % 2 == 1 || i == arguments - 1) {
        values += inputs.column(String.valueOf(i)).distinct();
      }
    }
    return values;
  }
}
