package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.UDFRand;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFCoalesce;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIf;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFWhen;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/** Questions about Hive's expressions, and rewriting of them. Nothing here changes its argument. */
public final class Expressions {
  private Expressions() {}

  public static ExprNodeColumnDesc column(String name, TypeInfo type) {
    return new ExprNodeColumnDesc(type, name, null, false);
  }

  /** A copy with every column replaced; null if the function has nothing for one of them. */
  public static ExprNodeDesc substitute(
      ExprNodeDesc expression, Function<ExprNodeColumnDesc, ExprNodeDesc> replacement) {
    if (expression instanceof ExprNodeColumnDesc) {
      ExprNodeDesc replaced = replacement.apply((ExprNodeColumnDesc) expression);
      return replaced == null ? null : copy(replaced);
    }
    if (expression.getChildren() == null || expression.getChildren().isEmpty()) {
      return expression.clone();
    }
    List<ExprNodeDesc> children = new ArrayList<>();
    for (ExprNodeDesc child : expression.getChildren()) {
      children.add(substitute(child, replacement));
    }
    if (children.contains(null)) {
      return null;
    }
    if (expression instanceof ExprNodeFieldDesc) {
      ExprNodeFieldDesc field = (ExprNodeFieldDesc) expression;
      return new ExprNodeFieldDesc(
          field.getTypeInfo(), children.get(0), field.getFieldName(), field.getIsList());
    }
    if (!(expression instanceof ExprNodeGenericFuncDesc)) {
      return null;
    }
    ExprNodeGenericFuncDesc call = (ExprNodeGenericFuncDesc) expression;
    return new ExprNodeGenericFuncDesc(
        call.getTypeInfo(),
        FunctionRegistry.cloneGenericUDF(call.getGenericUDF()),
        call.getFuncText(),
        children);
  }

  /** A copy without table aliases, which would keep equal expressions from being the same. */
  public static ExprNodeDesc copy(ExprNodeDesc expression) {
    return expression instanceof ExprNodeColumnDesc
        ? column(((ExprNodeColumnDesc) expression).getColumn(), expression.getTypeInfo())
        : substitute(expression, column -> column);
  }

  /** The position of the first expression that is the same as the given one, or -1. */
  public static int indexOf(List<ExprNodeDesc> expressions, ExprNodeDesc wanted) {
    for (int i = 0; i < expressions.size(); i++) {
      if (expressions.get(i).isSame(wanted)) {
        return i;
      }
    }
    return -1;
  }

  /** The expression and all that it contains. */
  public static Stream<ExprNodeDesc> nodes(ExprNodeDesc expression) {
    List<ExprNodeDesc> children = expression.getChildren();
    return children == null
        ? Stream.of(expression)
        : Stream.concat(Stream.of(expression), children.stream().flatMap(Expressions::nodes));
  }

  /** The columns that the expressions read, by name. */
  public static Map<String, TypeInfo> columns(Collection<ExprNodeDesc> expressions) {
    Map<String, TypeInfo> columns = new LinkedHashMap<>();
    expressions.stream()
        .flatMap(Expressions::nodes)
        .filter(ExprNodeColumnDesc.class::isInstance)
        .forEach(node -> columns.put(((ExprNodeColumnDesc) node).getColumn(), node.getTypeInfo()));
    return columns;
  }

  /** A reference to each column that an expression reads. */
  public static List<ExprNodeDesc> columnsAsList(ExprNodeDesc expression) {
    List<ExprNodeDesc> read = new ArrayList<>();
    columns(Collections.singleton(expression))
        .forEach((name, type) -> read.add(column(name, type)));
    return read;
  }

  /** Whether the same row always gives the same value, however often it is evaluated. */
  public static boolean isRepeatable(ExprNodeDesc expression) {
    return calls(expression)
        .map(ExprNodeGenericFuncDesc::getGenericUDF)
        .allMatch(
            udf ->
                FunctionRegistry.isConsistentWithinQuery(udf) && !FunctionRegistry.isStateful(udf));
  }

  /** Whether a row's value depends on the rows before it: a stateful function or a seeded rand. */
  public static boolean dependsOnOrder(ExprNodeDesc expression) {
    return calls(expression)
        .anyMatch(
            call ->
                FunctionRegistry.isStateful(call.getGenericUDF())
                    || functionClass(call) == UDFRand.class && !call.getChildren().isEmpty());
  }

  /** Whether a class is one of the functions that come with Hive. */
  public static boolean isBuiltIn(Class<?> function) {
    return function != null && function.getName().startsWith("org.apache.hadoop.hive.ql.udf.");
  }

  /** Whether a node is no call, or one of Hive's own functions that repeats its value. */
  public static boolean isPureNode(ExprNodeDesc node) {
    return !(node instanceof ExprNodeGenericFuncDesc)
        || isRepeatable(node) && isBuiltIn(functionClass((ExprNodeGenericFuncDesc) node));
  }

  /** The class that implements a call, looking through the bridge to old-style functions. */
  public static Class<?> functionClass(ExprNodeGenericFuncDesc call) {
    GenericUDF udf = call.getGenericUDF();
    return udf instanceof GenericUDFBridge
        ? ((GenericUDFBridge) udf).getUdfClass()
        : udf.getClass();
  }

  /** Whether a type is or contains FLOAT or DOUBLE, whose 0.0 and -0.0 Hive treats unevenly. */
  public static boolean hasFloatingPoint(TypeInfo type) {
    return has(type, PrimitiveCategory.FLOAT) || has(type, PrimitiveCategory.DOUBLE);
  }

  /** Whether a type is or contains BINARY. */
  public static boolean hasBinary(TypeInfo type) {
    return has(type, PrimitiveCategory.BINARY);
  }

  private static boolean has(TypeInfo type, PrimitiveCategory wanted) {
    return type instanceof PrimitiveTypeInfo
        ? ((PrimitiveTypeInfo) type).getPrimitiveCategory() == wanted
        : members(type).stream().anyMatch(member -> has(member, wanted));
  }

  private static List<TypeInfo> members(TypeInfo nested) {
    switch (nested.getCategory()) {
      case LIST:
        return Collections.singletonList(((ListTypeInfo) nested).getListElementTypeInfo());
      case MAP:
        return Arrays.asList(
            ((MapTypeInfo) nested).getMapKeyTypeInfo(),
            ((MapTypeInfo) nested).getMapValueTypeInfo());
      case STRUCT:
        return Descs.fieldTypes((StructTypeInfo) nested);
      default:
        return ((UnionTypeInfo) nested).getAllUnionObjectTypeInfos();
    }
  }

  public static ExprNodeDesc and(List<ExprNodeDesc> conditions) {
    return combine(new GenericUDFOPAnd(), conditions);
  }

  public static ExprNodeDesc or(List<ExprNodeDesc> conditions) {
    return combine(new GenericUDFOPOr(), conditions);
  }

  private static ExprNodeDesc combine(GenericUDF operator, List<ExprNodeDesc> conditions) {
    return conditions.size() == 1
        ? conditions.get(0)
        : new ExprNodeGenericFuncDesc(
            TypeInfoFactory.booleanTypeInfo, operator, new ArrayList<>(conditions));
  }

  public static List<TypeInfo> types(List<ExprNodeDesc> expressions) {
    return expressions.stream().map(ExprNodeDesc::getTypeInfo).collect(Collectors.toList());
  }

  private static Stream<ExprNodeGenericFuncDesc> calls(ExprNodeDesc expression) {
    return nodes(expression)
        .filter(ExprNodeGenericFuncDesc.class::isInstance)
        .map(ExprNodeGenericFuncDesc.class::cast);
  }

  /** The arguments of a COALESCE, which Hive may have turned into an IF; else nothing. */
  public static List<ExprNodeDesc> coalesced(ExprNodeDesc value) {
    List<ExprNodeDesc> arguments = value.getChildren();
    if (calls(value, GenericUDFCoalesce.class)) {
      return arguments;
    }
    boolean choosesFirstIfPresent =
        (calls(value, GenericUDFIf.class) || calls(value, GenericUDFWhen.class))
            && arguments.size() == 3
            && calls(arguments.get(0), GenericUDFOPNotNull.class)
            && arguments.get(0).getChildren().get(0).isSame(arguments.get(1));
    return choosesFirstIfPresent ? arguments.subList(1, 3) : Collections.emptyList();
  }

  /** Whether a value is a call of the function that the given class implements. */
  public static boolean calls(ExprNodeDesc value, Class<?> function) {
    return value instanceof ExprNodeGenericFuncDesc
        && functionClass((ExprNodeGenericFuncDesc) value) == function;
  }
}
