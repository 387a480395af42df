package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import io.hivebraid.runtime.expression.RowModeLength;
import io.hivebraid.runtime.operator.RowModeCall;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLength;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Keeps one expression in row mode while the operators around it run on vectors. */
public final class RowModeFallback {
  /** The types that Hive's adaptor is tested to carry between vectors and a function unchanged. */
  private static final Set<TypeFamily> CARRIED =
      EnumSet.complementOf(
          EnumSet.of(
              TypeFamily.VARCHAR,
              TypeFamily.CHAR,
              TypeFamily.BINARY,
              TypeFamily.TIMESTAMP,
              TypeFamily.VOID,
              TypeFamily.OTHER));

  private RowModeFallback() {}

  /** Whether the operator is safe on vectors once each of its expressions has been kept. */
  public static boolean covers(Operator<?> operator, VectorSafety safety) {
    boolean hasSafeWork = operator instanceof FilterOperator || operator instanceof SelectOperator;
    if (Operators.isPartialAggregate(operator)) {
      GroupByDesc group = ((GroupByOperator) operator).getConf();
      hasSafeWork =
          safety.aggregatesAlike(group)
              && Expressions.types(Descs.keys(group)).stream()
                  .allMatch(type -> isCarried(type) && !Expressions.hasFloatingPoint(type));
    }
    return hasSafeWork
        && Operators.expressions(operator).stream()
            .allMatch(value -> safety.isSafe(value) || canKeep(value));
  }

  /** Hive's adaptor calls a function once for a batch of equal arguments, so none may be random. */
  private static boolean canKeep(ExprNodeDesc value) {
    Collection<TypeInfo> read = Expressions.columns(Collections.singleton(value)).values();
    return value instanceof ExprNodeGenericFuncDesc
        && !read.isEmpty()
        && read.stream().allMatch(RowModeFallback::isCarried)
        && isCarried(value.getTypeInfo())
        && Expressions.isRepeatable(value)
        && Expressions.copy(value) != null
        && Expressions.nodes(value).noneMatch(ExprNodeDynamicValueDesc.class::isInstance);
  }

  /** An expression that gives, in either mode, what this one gives row by row, if there is one. */
  public static ExprNodeDesc keep(ExprNodeDesc value, VectorSafety safety) {
    if (safety.isSafe(value) || !canKeep(value)) {
      return value;
    }
    ExprNodeDesc onVectors = withOwnLengths(Expressions.copy(value));
    if (safety.isSafe(onVectors)) {
      return onVectors;
    }
    Map<String, TypeInfo> read = Expressions.columns(Collections.singleton(value));
    List<ExprNodeDesc> arguments = new ArrayList<>();
    // Hive takes two calls of one class on the same arguments to be equal.
    arguments.add(new ExprNodeConstantDesc(value.getExprString()));
    read.forEach((name, type) -> arguments.add(Expressions.column(name, type)));
    RowModeCall call = new RowModeCall(Expressions.copy(value), new ArrayList<>(read.keySet()));
    return new ExprNodeGenericFuncDesc(value.getTypeInfo(), call, arguments);
  }

  private static ExprNodeDesc withOwnLengths(ExprNodeDesc value) {
    if (value instanceof ExprNodeGenericFuncDesc) {
      value.getChildren().replaceAll(RowModeFallback::withOwnLengths);
    }
    return Expressions.calls(value, GenericUDFLength.class)
            && value.getChildren().get(0) instanceof ExprNodeColumnDesc
            && TypeFamily.of(value.getChildren().get(0)) == TypeFamily.STRING
        ? new ExprNodeGenericFuncDesc(value.getTypeInfo(), new RowModeLength(), value.getChildren())
        : value;
  }

  private static boolean isCarried(TypeInfo type) {
    return CARRIED.contains(TypeFamily.of(type));
  }
}
