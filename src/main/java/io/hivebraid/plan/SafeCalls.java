package io.hivebraid.plan;

import static io.hivebraid.plan.TypeFamily.BINARY;
import static io.hivebraid.plan.TypeFamily.BOOLEAN;
import static io.hivebraid.plan.TypeFamily.CHAR;
import static io.hivebraid.plan.TypeFamily.DATE;
import static io.hivebraid.plan.TypeFamily.DECIMAL;
import static io.hivebraid.plan.TypeFamily.DOUBLE;
import static io.hivebraid.plan.TypeFamily.FLOAT;
import static io.hivebraid.plan.TypeFamily.INTEGER;
import static io.hivebraid.plan.TypeFamily.OTHER;
import static io.hivebraid.plan.TypeFamily.STRING;
import static io.hivebraid.plan.TypeFamily.TIMESTAMP;
import static io.hivebraid.plan.TypeFamily.VARCHAR;
import static io.hivebraid.plan.TypeFamily.VOID;
import static io.hivebraid.plan.TypeFamily.all;
import static io.hivebraid.plan.TypeFamily.any;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPDivide;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToDecimal;
import org.apache.hadoop.hive.serde2.typeinfo.HiveDecimalUtils;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * The calls of Hive's functions that give the same value row by row and on vectors, given arguments
 * that do. A test compares the two modes on every kind of call accepted here.
 */
final class SafeCalls {
  /** With an escape or an underscore in a LIKE, vectors miss some matches. */
  private static final Pattern PLAIN_PATTERN =
      Pattern.compile("%?[^%_\\\\\\uFFFD]+(%[^%_\\\\\\uFFFD]+)*%?");

  private final boolean wrapsOverflow;
  private final boolean decimal64;

  /**
   * @param wrapsOverflow whether vectors narrow an integer result to its type, as rows do
   * @param decimal64 whether decimal columns may be held in longs, which have their own arithmetic
   */
  SafeCalls(boolean wrapsOverflow, boolean decimal64) {
    this.wrapsOverflow = wrapsOverflow;
    this.decimal64 = decimal64;
  }

  /** The class name of a built-in function, else "". Names outlive classes between releases. */
  static String builtInName(Class<?> function) {
    return Expressions.isBuiltIn(function) ? function.getSimpleName() : "";
  }

  boolean accepts(ExprNodeGenericFuncDesc call) {
    String function = builtInName(Expressions.functionClass(call));
    List<ExprNodeDesc> arguments = call.getChildren();
    if (arguments.stream().allMatch(SafeCalls::isConstant)
        || any(arguments, OTHER)
        || decimal64 && TypeFamily.of(call) == DECIMAL
        || !arguments.stream().filter(SafeCalls::isConstant).allMatch(SafeCalls::fitsDefault)) {
      return false;
    }
    switch (function) {
      case "GenericUDFIf":
      case "GenericUDFWhen":
        return isSafeCase(call);
      case "GenericUDFCoalesce":
        return areAlternatives(arguments, call);
      default:
        return arguments.stream().noneMatch(SafeCalls::isNull)
            && (isSafeCondition(function, arguments)
                || isSafeArithmetic(function, arguments, call)
                || isSafeCast(function, arguments.get(0), call)
                || isSafeOnTextOrTime(function, arguments));
    }
  }

  private boolean isSafeCondition(String function, List<ExprNodeDesc> arguments) {
    List<ExprNodeDesc> rest = arguments.subList(1, arguments.size());
    switch (function) {
      case "GenericUDFOPNot":
        // Vectors turn this into NOT BETWEEN, which takes a NULL bound differently.
        return all(arguments, BOOLEAN)
            && !(Expressions.calls(arguments.get(0), GenericUDFBetween.class)
                && !arguments.get(0).getChildren().subList(2, 4).stream()
                    .allMatch(SafeCalls::isConstant));
      case "GenericUDFOPAnd":
      case "GenericUDFOPOr":
      case "GenericUDFOPTrue":
      case "GenericUDFOPNotTrue":
      case "GenericUDFOPFalse":
      case "GenericUDFOPNotFalse":
        return all(arguments, BOOLEAN) && arguments.stream().noneMatch(SafeCalls::isConstant);
      case "GenericUDFOPNull":
      case "GenericUDFOPNotNull":
        return true;
      case "GenericUDFOPEqual":
      case "GenericUDFOPNotEqual":
      case "GenericUDFOPLessThan":
      case "GenericUDFOPEqualOrLessThan":
      case "GenericUDFOPGreaterThan":
      case "GenericUDFOPEqualOrGreaterThan":
      case "GenericUDFOPEqualNS":
      case "GenericUDFNullif":
      case "GenericUDFGreatest":
      case "GenericUDFLeast":
        return areComparable(arguments);
      case "GenericUDFBetween":
        return !isConstant(rest.get(0))
            && !any(rest, BINARY)
            && !isComputedDecimal(rest.get(0))
            && areComparable(rest);
      case "GenericUDFIn":
        return rest.stream().allMatch(member -> isMember(member, arguments.get(0)))
            && areComparable(arguments)
            && !isComputedDecimal(arguments.get(0));
      case "UDFLike":
        return all(arguments, STRING, VARCHAR, CHAR)
            && isConstant(rest.get(0))
            && PLAIN_PATTERN.matcher(value(rest.get(0)).toString()).matches();
      default:
        return false;
    }
  }

  private boolean isSafeArithmetic(
      String function, List<ExprNodeDesc> arguments, ExprNodeDesc call) {
    boolean numbers =
        all(arguments, INTEGER, DOUBLE)
            || areExactNumbers(arguments) && !makesDecimal64(arguments, call);
    switch (function) {
      case "GenericUDFOPPlus":
      case "GenericUDFOPMinus":
      case "GenericUDFOPNegative":
        return numbers && (wrapsOverflow || !isNarrowInteger(call));
      case "GenericUDFOPMultiply":
        return numbers
            && (wrapsOverflow || !isNarrowInteger(call))
            && arguments.stream().noneMatch(SafeCalls::isPaddedDecimal);

      case "GenericUDFAbs":
        return numbers && !isNarrowInteger(arguments.get(0));
      case "GenericUDFOPMod":
        return all(arguments, INTEGER, DOUBLE);
      case "GenericUDFOPDivide":
      case "GenericUDFFloor":
      case "GenericUDFCeil":
        return numbers;
      case "GenericUDFRound":
        return all(arguments.subList(0, 1), DECIMAL) && !mayUnsetDecimal(call);
      case "GenericUDFPosMod":
        return all(arguments, INTEGER)
            && isConstant(arguments.get(1))
            && ((Number) value(arguments.get(1))).longValue() > 0;
      case "UDFOPBitAnd":
      case "UDFOPBitOr":
      case "UDFOPBitXor":
        return all(arguments, INTEGER);
      default:
        return false;
    }
  }

  private boolean isSafeCast(String function, ExprNodeDesc value, ExprNodeDesc call) {
    TypeFamily from = TypeFamily.of(value);
    switch (function) {
      case "UDFToShort":
      case "UDFToInteger":
      case "UDFToLong":
        // Vectors hold every integer in a long, and a narrowing cast leaves it as it is.
        return from == BOOLEAN
            || from == INTEGER && digits(value) <= digits(call)
            || from == DECIMAL && fitsDefault(value);
      case "UDFToDouble":
        return from.isOneOf(INTEGER, FLOAT) || from == DECIMAL && fitsDefault(value);
      case "GenericUDFToDecimal":
        return from.isOneOf(DOUBLE, DECIMAL) || from == INTEGER && digits(value) <= digits(call);
      case "GenericUDFToString":
        return from.isOneOf(BOOLEAN, INTEGER, DECIMAL, VARCHAR, CHAR);
      case "GenericUDFToDate":
        return from == TIMESTAMP;
      case "GenericUDFTimestamp":
        return from == DATE;
      default:
        return false;
    }
  }

  private static boolean isSafeOnTextOrTime(String function, List<ExprNodeDesc> arguments) {
    switch (function) {
      case "GenericUDFLength":
      case "GenericUDFCharacterLength":
      case "GenericUDFConcat":
      case "GenericUDFTrim":
      case "GenericUDFLTrim":
      case "GenericUDFRTrim":
        // A STRING may hold bytes that are not UTF-8, which rows replace and vectors keep.
        return arguments.stream()
            .allMatch(
                text ->
                    TypeFamily.of(text).isOneOf(VARCHAR, CHAR)
                        || TypeFamily.of(text) == STRING && isConstant(text));
      case "GenericUDFUpper":
      case "GenericUDFLower":
        // The text may grow, and only rows then cut it to the length of a VARCHAR.
        return all(arguments, STRING);
      case "GenericUDFConcatWS":
      case "GenericUDFInstr":
      case "GenericUDFLocate":
      case "UDFReplace":
      case "UDFReverse":
      case "UDFAscii":
      case "UDFMd5":
      case "UDFSha1":
      case "UDFCrc32":
        return all(arguments, STRING, VARCHAR, CHAR);
      case "UDFYear":
      case "GenericUDFQuarter":
      case "UDFMonth":
      case "UDFDayOfMonth":
      case "UDFHour":
      case "UDFMinute":
      case "UDFSecond":
      case "GenericUDFDate":
      case "GenericUDFLastDay":
      case "GenericUDFDateDiff":
        return all(arguments, DATE, TIMESTAMP);
      case "GenericUDFDateAdd":
      case "GenericUDFDateSub":
        // Rows count days in an int, which a larger step could overflow.
        return all(arguments.subList(0, 1), DATE)
            && all(arguments.subList(1, 2), INTEGER)
            && isConstant(arguments.get(1))
            && Math.abs(((Number) value(arguments.get(1))).doubleValue()) <= Short.MAX_VALUE;
      case "GenericUDFHash":
        return true;
      default:
        return false;
    }
  }

  /** Conditions and their values alternate, and a last argument by itself is the ELSE. */
  private boolean isSafeCase(ExprNodeDesc call) {
    List<ExprNodeDesc> arguments = call.getChildren();
    List<ExprNodeDesc> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      ExprNodeDesc argument = arguments.get(i);
      if (i % 2 == 1 || i == arguments.size() - 1) {
        values.add(argument);
      } else if (TypeFamily.of(argument) != BOOLEAN || isConstant(argument)) {
        return false;
      }
    }
    return areAlternatives(values, call)
        && !makesDecimal64(values.subList(Math.max(0, values.size() - 2), values.size()), call);
  }

  /** Whether the values can stand for the result without a conversion. */
  private boolean areAlternatives(List<ExprNodeDesc> values, ExprNodeDesc result) {
    TypeFamily family = TypeFamily.of(result);
    return family != VOID
        && values.stream()
            .allMatch(
                value ->
                    value.getTypeInfo().equals(result.getTypeInfo())
                        || TypeFamily.of(value) == VOID && isNull(value)
                        || TypeFamily.of(value) == family && family.isOneOf(INTEGER, DECIMAL));
  }

  /** Hive may hold a decimal in a long if it comes from constants and integers alone. */
  private static boolean makesDecimal64(List<ExprNodeDesc> sources, ExprNodeDesc result) {
    return TypeFamily.of(result) == DECIMAL
        && sources.stream()
            .allMatch(
                value ->
                    isConstant(value)
                        || TypeFamily.of(value) != DECIMAL
                        || Expressions.calls(value, GenericUDFToDecimal.class)
                            && all(value.getChildren(), INTEGER));
  }

  /** Floating-point numbers are not: rows take NaN for the greatest, and vectors for unordered. */
  private static boolean areComparable(List<ExprNodeDesc> values) {
    return areExactNumbers(values) && !meetsUnsetDecimal(values)
        || all(values, STRING, VARCHAR)
        || Stream.of(BOOLEAN, CHAR, BINARY, DATE, TIMESTAMP).anyMatch(one -> all(values, one));
  }

  /**
   * A decimal that overflowed or was divided by zero is NULL and unset. Comparing two vectors reads
   * it all the same, and fails.
   */
  private static boolean meetsUnsetDecimal(List<ExprNodeDesc> values) {
    return values.stream().filter(value -> !isConstant(value)).count() > 1
        && values.stream().flatMap(Expressions::nodes).anyMatch(SafeCalls::mayUnsetDecimal);
  }

  private static boolean mayUnsetDecimal(ExprNodeDesc value) {
    if (!(value instanceof ExprNodeGenericFuncDesc) || TypeFamily.of(value) != DECIMAL) {
      return false;
    }
    ExprNodeDesc first = value.getChildren().get(0);
    return Expressions.calls(value, GenericUDFToDecimal.class)
        ? digits(first) > digits(value) - (scale(first) > scale(value) ? 1 : 0)
            || TypeFamily.of(first) == DOUBLE
        : Expressions.calls(value, GenericUDFOPDivide.class)
            || digits(value) + scale(value) == HiveDecimal.MAX_PRECISION;
  }

  /** Integers and decimals that one decimal type holds without rounding. */
  private static boolean areExactNumbers(List<ExprNodeDesc> values) {
    return all(values, INTEGER, DECIMAL)
        && values.stream().mapToInt(SafeCalls::digits).max().orElse(0)
                + values.stream().mapToInt(SafeCalls::scale).max().orElse(0)
            <= HiveDecimal.MAX_PRECISION;
  }

  /** IN and BETWEEN take some of these for decimals held in longs, and fail. */
  private static boolean isComputedDecimal(ExprNodeDesc value) {
    return TypeFamily.of(value) == DECIMAL && value instanceof ExprNodeGenericFuncDesc;
  }

  private static boolean isMember(ExprNodeDesc member, ExprNodeDesc sought) {
    // Rows decode a STRING, and every byte that is not UTF-8 then equals the replacement character.
    return isConstant(member)
        && !value(member).toString().contains("\uFFFD")
        && TypeFamily.of(member) == TypeFamily.of(sought)
        && (!TypeFamily.of(member).isOneOf(INTEGER, DECIMAL)
            || digits(member) <= digits(sought) && scale(member) <= scale(sought));
  }

  /** Hive passes some decimals through DECIMAL(38,18), in one mode but not in the other. */
  private static boolean fitsDefault(ExprNodeDesc value) {
    int scale = HiveDecimal.SYSTEM_DEFAULT_SCALE;
    if (TypeFamily.of(value) != DECIMAL || isNull(value)) {
      return true;
    } else if (isConstant(value)) {
      HiveDecimal number = (HiveDecimal) value(value);
      return number.equals(
          HiveDecimal.enforcePrecisionScale(number, HiveDecimal.MAX_PRECISION, scale));
    }
    return scale(value) <= scale && digits(value) <= HiveDecimal.MAX_PRECISION - scale;
  }

  /** A product in a long misplaces the point of a constant with fewer decimals than its type. */
  private static boolean isPaddedDecimal(ExprNodeDesc value) {
    return isConstant(value)
        && TypeFamily.of(value) == DECIMAL
        && ((HiveDecimal) value(value)).scale() != scale(value);
  }

  /** Vectors hold every integer in a long, where one of these overflows later than it should. */
  private static boolean isNarrowInteger(ExprNodeDesc value) {
    return TypeFamily.of(value) == INTEGER
        && !value.getTypeInfo().equals(TypeInfoFactory.longTypeInfo);
  }

  /** Before the decimal point. */
  private static int digits(ExprNodeDesc number) {
    return HiveDecimalUtils.getPrecisionForType((PrimitiveTypeInfo) number.getTypeInfo())
        - scale(number);
  }

  private static int scale(ExprNodeDesc number) {
    return HiveDecimalUtils.getScaleForType((PrimitiveTypeInfo) number.getTypeInfo());
  }

  private static boolean isConstant(ExprNodeDesc value) {
    return value instanceof ExprNodeConstantDesc;
  }

  private static boolean isNull(ExprNodeDesc value) {
    return isConstant(value) && value(value) == null;
  }

  private static Object value(ExprNodeDesc constant) {
    return ((ExprNodeConstantDesc) constant).getValue();
  }
}
