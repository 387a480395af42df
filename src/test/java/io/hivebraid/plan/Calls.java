package io.hivebraid.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Builds calls of Hive's functions, and lists candidates over all primitive types. */
final class Calls {
  static final List<String> UNARY =
      words(
          "not isnull isnotnull istrue isnottrue isfalse isnotfalse negative positive abs sign"
              + " floor ceil round sqrt ln exp year quarter month day hour minute second"
              + " weekofyear dayofweek to_date last_day upper lower length character_length"
              + " octet_length trim ltrim rtrim reverse ascii hex md5 sha1 crc32 hash");
  static final List<String> BINARY =
      words(
          "and or = <> < <= > >= <=> + - * / % div pmod & | ^ coalesce nullif greatest least"
              + " concat instr locate datediff date_add date_sub hash");

  private static final List<String> PATTERNS =
      List.of(
          "a", "", "%", "a%", "%b", "%b%", "a%h", "%a%b%", "a_", "_", "%é", "\\%%", "a%b", "_a%",
          "a%a", "ab%b", "%%", "%b%b", "\uFFFD%");

  private Calls() {}

  /** Columns are named after their type, so that a failure's text shows it. */
  static ExprNodeDesc column(TypeInfo type, String suffix) {
    return Expressions.column(type.getTypeName().replaceAll("\\W+", "_") + "_" + suffix, type);
  }

  static ExprNodeDesc column(String type) {
    return column(Extremes.type(type), "a");
  }

  static ExprNodeDesc constant(Object value) {
    return new ExprNodeConstantDesc(value);
  }

  /** Null if Hive has no such function for the arguments. */
  static ExprNodeDesc call(String function, ExprNodeDesc... arguments) {
    try {
      return call(FunctionRegistry.getFunctionInfo(function).getGenericUDF(), function, arguments);
    } catch (SemanticException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Null if Hive has no such cast. */
  static ExprNodeDesc cast(ExprNodeDesc value, TypeInfo type) {
    try {
      return call(VectorizationContext.getGenericUDFForCast(type), null, value);
    } catch (HiveException e) {
      throw new IllegalArgumentException(e);
    }
  }

  static ExprNodeDesc withArguments(ExprNodeGenericFuncDesc call, List<ExprNodeDesc> arguments) {
    GenericUDF udf = FunctionRegistry.cloneGenericUDF(call.getGenericUDF());
    return call(udf, call.getFuncText(), arguments.toArray(ExprNodeDesc[]::new));
  }

  private static ExprNodeDesc call(GenericUDF udf, String name, ExprNodeDesc... arguments) {
    try {
      return ExprNodeGenericFuncDesc.newInstance(udf, name, new ArrayList<>(List.of(arguments)));
    } catch (UDFArgumentException | RuntimeException noSuchCall) {
      return null;
    }
  }

  /** A constant for each extreme value, NULL too. A decimal also comes typed as its literal is. */
  static List<ExprNodeDesc> constants(TypeInfo type) {
    PrimitiveObjectInspector inspector = (PrimitiveObjectInspector) Extremes.inspector(type);
    List<ExprNodeDesc> constants = new ArrayList<>();
    for (Object writable : Extremes.of(type)) {
      Object value = inspector.getPrimitiveJavaObject(writable);
      constants.add(new ExprNodeConstantDesc(type, value));
      if (value instanceof HiveDecimal decimal) {
        int precision = Math.max(1, Math.max(decimal.precision(), decimal.scale()));
        constants.add(
            new ExprNodeConstantDesc(new DecimalTypeInfo(precision, decimal.scale()), value));
      }
    }
    return constants;
  }

  /** Calls on columns and constants. Those of two types take a sample of the constants. */
  static List<ExprNodeDesc> candidates() {
    List<ExprNodeDesc> calls = new ArrayList<>();
    Random random = new Random(1);
    for (TypeInfo type : Extremes.TYPES) {
      ExprNodeDesc a = column(type, "a");
      List<ExprNodeDesc> constants = constants(type);
      calls.add(a);
      calls.addAll(constants);
      UNARY.forEach(function -> calls.add(call(function, a)));
      calls.addAll(withOptions(a));
      calls.addAll(
          ofTwo(
              a,
              new ExprNodeConstantDesc(TypeInfoFactory.voidTypeInfo, null),
              pick(constants, random)));
      for (TypeInfo other : Extremes.TYPES) {
        calls.add(cast(a, other));
        List<ExprNodeDesc> operands = new ArrayList<>(constants(other));
        Collections.shuffle(operands, random);
        operands.add(0, column(other, "b"));
        for (ExprNodeDesc b : operands.subList(0, type.equals(other) ? operands.size() : 2)) {
          calls.addAll(ofTwo(a, b, pick(constants, random)));
        }
      }
    }
    calls.removeIf(Objects::isNull);
    return calls;
  }

  private static List<ExprNodeDesc> ofTwo(ExprNodeDesc a, ExprNodeDesc b, ExprNodeDesc constant) {
    List<ExprNodeDesc> calls = new ArrayList<>();
    for (String function : BINARY) {
      calls.add(call(function, a, b));
      calls.add(b instanceof ExprNodeConstantDesc ? call(function, b, a) : null);
    }
    ExprNodeDesc test = column(TypeInfoFactory.booleanTypeInfo, "c");
    ExprNodeDesc third = column(a.getTypeInfo(), "d");
    for (String choice : List.of("if", "when")) {
      calls.add(call(choice, test, a, b));
      calls.add(call(choice, test, b, a));
      calls.add(call(choice, test, b, constant));
    }
    calls.add(call("when", test, b));
    calls.add(call("when", test, b, call("isnull", third), a, constant));
    calls.add(call("coalesce", a, third, b));
    calls.add(call("concat", a, b, third));
    calls.add(call("concat_ws", constant("-"), a, b));
    calls.add(call("and", a, b, test));
    calls.add(call("or", a, b, test));
    calls.add(call("in", a, b, constant));
    for (boolean negated : List.of(false, true)) {
      calls.add(call("between", constant(negated), a, b, constant));
      calls.add(call("between", constant(negated), a, constant, b));
      calls.add(call("between", constant(negated), a, b, third));
    }
    return calls;
  }

  /** Functions whose further arguments are usually literals. */
  private static List<ExprNodeDesc> withOptions(ExprNodeDesc a) {
    List<ExprNodeDesc> calls = new ArrayList<>();
    for (int number : List.of(-9, -1, 0, 1, 2, 9)) {
      for (String function : words("substr round date_add date_sub")) {
        calls.add(call(function, a, constant(number)));
      }
      calls.add(call("substr", a, constant(number), constant(2)));
      calls.add(call("substr", a, constant(1), constant(number)));
    }
    for (String pattern : PATTERNS) {
      calls.add(call("like", a, constant(pattern)));
      calls.add(call("replace", a, constant(pattern), constant("x")));
    }
    calls.add(call("like", a, column(a.getTypeInfo(), "b")));
    calls.add(call("replace", a, constant("a"), column(a.getTypeInfo(), "b")));
    return calls;
  }

  static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
