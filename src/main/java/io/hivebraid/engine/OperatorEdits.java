package io.hivebraid.engine;

import io.hivebraid.compat.Descs;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.codec.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/** Makes Hive's operators, and changes their expressions. */
final class OperatorEdits {
  private OperatorEdits() {}

  /** A projection that is not linked to anything. */
  static Operator<SelectDesc> select(
      CompilationOpContext context, Map<String, ExprNodeDesc> columns) {
    SelectDesc desc =
        new SelectDesc(new ArrayList<>(columns.values()), new ArrayList<>(columns.keySet()));
    desc.setColumnExprMap(new HashMap<>(columns));
    Schema schema = new Schema(desc.getOutputColumnNames(), Expressions.types(desc.getColList()));
    return OperatorFactory.get(context, desc, rowSchema(schema));
  }

  /** A filter that is not linked to anything. */
  static Operator<FilterDesc> filter(
      CompilationOpContext context, ExprNodeDesc predicate, Schema rows) {
    return OperatorFactory.get(context, new FilterDesc(predicate, false), rowSchema(rows));
  }

  /** Some values under Hive's usual names for columns. */
  static Map<String, ExprNodeDesc> numbered(List<ExprNodeDesc> values) {
    Map<String, ExprNodeDesc> columns = new LinkedHashMap<>();
    values.forEach(value -> columns.put("_col" + columns.size(), value));
    return columns;
  }

  /** Sets those of a filter, a projection or an aggregate, in the order of {@link Operators}. */
  static void setExpressions(Operator<?> operator, List<ExprNodeDesc> values, UndoLog undoLog) {
    if (values.equals(Operators.expressions(operator))) {
      return;
    } else if (operator.getConf() instanceof FilterDesc) {
      FilterDesc filter = (FilterDesc) operator.getConf();
      undoLog.set(filter::getPredicate, filter::setPredicate, values.get(0));
    } else if (operator.getConf() instanceof SelectDesc) {
      SelectDesc select = (SelectDesc) operator.getConf();
      undoLog.set(select::getColList, select::setColList, new ArrayList<>(values));
    } else {
      GroupByDesc group = (GroupByDesc) operator.getConf();
      int end = Descs.keys(group).size();
      undoLog.set(
          () -> Descs.keys(group), keys -> Descs.setKeys(group, keys), values.subList(0, end));
      for (AggregationDesc call : Descs.aggregators(group)) {
        List<ExprNodeDesc> own = values.subList(end, end + Descs.parameters(call).size());
        undoLog.set(() -> Descs.parameters(call), list -> Descs.setParameters(call, list), own);
        end += own.size();
      }
    }
  }

  private static RowSchema rowSchema(Schema schema) {
    List<ColumnInfo> columns = new ArrayList<>();
    for (int i = 0; i < schema.size(); i++) {
      columns.add(new ColumnInfo(schema.names().get(i), schema.types().get(i), "", false));
    }
    return Descs.rowSchema(columns);
  }
}
