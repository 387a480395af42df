package io.hivebraid.engine;

import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.operator.StepOperator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPDivide;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToDecimal;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/**
 * Has a decimal quotient computed once. Hive turns an average into a sum divided by a count, and
 * divides both in the filter that drops NULLs and in the projection below. One such division takes
 * longer than aggregating a dozen rows.
 */
final class Quotients {
  private Quotients() {}

  static void share(StepOperator step, Surgery surgery) {
    for (Operator<?> child : Operators.children(step)) {
      if (child instanceof FilterOperator && feedsOnlyProjections(child)) {
        share(step, (FilterOperator) child, surgery);
      }
    }
  }

  private static void share(StepOperator step, FilterOperator filter, Surgery surgery) {
    List<SelectDesc> projections = new ArrayList<>();
    Operators.children(filter).forEach(child -> projections.add((SelectDesc) child.getConf()));
    Schema output = step.getConf().output();
    List<ExprNodeDesc> values = new ArrayList<>();
    IntStream.range(0, output.size()).mapToObj(output::column).forEach(values::add);
    List<String> names = new ArrayList<>(output.names());
    FilterDesc condition = filter.getConf();
    for (ExprNodeDesc quotient : quotients(Expressions.copy(condition.getPredicate()))) {
      if (Expressions.indexOf(values, quotient) < 0 && computes(projections, quotient)) {
        names.add("_quotient" + (values.size() - output.size()));
        values.add(quotient);
      }
    }
    if (values.size() == output.size()) {
      return;
    }
    UnaryOperator<ExprNodeDesc> shared = value -> replaced(Expressions.copy(value), values, names);
    surgery.set(
        condition::getPredicate, condition::setPredicate, shared.apply(condition.getPredicate()));
    for (SelectDesc projection : projections) {
      List<ExprNodeDesc> columns = new ArrayList<>(projection.getColList());
      columns.replaceAll(shared);
      surgery.set(projection::getColList, projection::setColList, columns);
    }
    Operator<?> dividing = Wires.select(step.getCompilationOpContext(), values, names);
    Wires.moveChildren(step, dividing, Collections.singletonList(filter));
    Wires.link(step, dividing);
  }

  private static boolean feedsOnlyProjections(Operator<?> filter) {
    return Operators.children(filter).stream()
        .allMatch(
            child ->
                child instanceof SelectOperator
                    && !((SelectOperator) child).getConf().isSelStarNoCompute());
  }

  private static boolean computes(List<SelectDesc> projections, ExprNodeDesc quotient) {
    return projections.stream()
        .flatMap(projection -> projection.getColList().stream())
        .flatMap(column -> quotients(Expressions.copy(column)).stream())
        .anyMatch(quotient::isSame);
  }

  /** The outermost quotients within a value. */
  private static List<ExprNodeDesc> quotients(ExprNodeDesc value) {
    List<ExprNodeDesc> found = new ArrayList<>();
    if (isQuotient(value)) {
      found.add(value);
    } else if (value instanceof ExprNodeGenericFuncDesc) {
      value.getChildren().forEach(child -> found.addAll(quotients(child)));
    }
    return found;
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
  private static ExprNodeDesc replaced(
      ExprNodeDesc value, List<ExprNodeDesc> computed, List<String> names) {
    int index = Expressions.indexOf(computed, value);
    if (index >= 0) {
      return Expressions.column(names.get(index), value.getTypeInfo());
    } else if (value instanceof ExprNodeGenericFuncDesc) {
      value.getChildren().replaceAll(child -> replaced(child, computed, names));
    }
    return value;
  }
}
