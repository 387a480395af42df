package io.hivebraid.transform;

import io.hivebraid.physical.Aggregate;
import io.hivebraid.physical.FollowerEdits;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.codec.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPDivide;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToDecimal;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/**
 * Has a decimal quotient computed once. Hive turns an average into a sum divided by a count, and
 * divides both in the filter that drops NULLs and in the projection below. One such division takes
 * longer than aggregating a dozen rows.
 */
final class ShareQuotients implements Transform {
  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withSteps(step -> step.operation() instanceof Aggregate ? share(step) : step);
  }

  private static Step share(Step step) {
    Step result = step;
    for (Operator<?> child : Operators.children(step.operation().lastReplaced())) {
      if (child instanceof FilterOperator
          && Operators.children(child).stream().allMatch(ShareQuotients::isProjection)) {
        result = share(result, child);
      }
    }
    return result;
  }

  private static Step share(Step step, Operator<?> filter) {
    List<Operator<?>> projections = Operators.children(filter);
    List<ExprNodeDesc> projected = new ArrayList<>();
    projections.forEach(projection -> projected.addAll(quotients(projection)));
    Schema output = step.operation().output();
    Map<String, ExprNodeDesc> columns = new LinkedHashMap<>();
    output.columns().forEach(column -> columns.put(column.getExprString(), column));
    for (ExprNodeDesc quotient : quotients(filter)) {
      if (Expressions.indexOf(projected, quotient) >= 0
          && columns.values().stream().noneMatch(quotient::isSame)) {
        columns.put("_quotient" + (columns.size() - output.size()), quotient);
      }
    }
    if (columns.size() == output.size()) {
      return step;
    }
    UnaryOperator<ExprNodeDesc> shared =
        value ->
            Expressions.copy(value) == null ? value : replaced(Expressions.copy(value), columns);
    FollowerEdits edits = step.edits().projectingAbove(filter, columns).rewriting(filter, shared);
    for (Operator<?> projection : projections) {
      edits = edits.rewriting(projection, shared);
    }
    return step.with(edits);
  }

  private static boolean isProjection(Operator<?> operator) {
    return operator instanceof SelectOperator
        && !((SelectOperator) operator).getConf().isSelStarNoCompute();
  }

  private static List<ExprNodeDesc> quotients(Operator<?> operator) {
    List<ExprNodeDesc> found = new ArrayList<>();
    Operators.expressions(operator).forEach(value -> addQuotients(Expressions.copy(value), found));
    return found;
  }

  /** Adds the outermost quotients within a value, which may be null. */
  private static void addQuotients(ExprNodeDesc value, List<ExprNodeDesc> found) {
    if (value instanceof ExprNodeGenericFuncDesc && isQuotient(value)) {
      found.add(value);
    } else if (value instanceof ExprNodeGenericFuncDesc) {
      value.getChildren().forEach(child -> addQuotients(child, found));
    }
  }

  /** Neither function can fail, so they may run on rows that the filter would have dropped. */
  private static boolean isQuotient(ExprNodeDesc value) {
    if (!(value.getTypeInfo() instanceof DecimalTypeInfo)) {
      return false;
    }
    return Expressions.calls(value, GenericUDFToDecimal.class)
        ? isQuotient(value.getChildren().get(0))
        : Expressions.calls(value, GenericUDFOPDivide.class)
            && value.getChildren().stream().allMatch(ExprNodeColumnDesc.class::isInstance);
  }

  /** Changes the given value. */
  private static ExprNodeDesc replaced(ExprNodeDesc value, Map<String, ExprNodeDesc> computed) {
    for (Map.Entry<String, ExprNodeDesc> column : computed.entrySet()) {
      if (column.getValue().isSame(value)) {
        return Expressions.column(column.getKey(), value.getTypeInfo());
      }
    }
    if (value instanceof ExprNodeGenericFuncDesc) {
      value.getChildren().replaceAll(child -> replaced(child, computed));
    }
    return value;
  }
}
