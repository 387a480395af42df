package io.hivebraid.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/** Links operators. {@link Surgery#remember(BaseWork)} is what lets this be undone. */
final class Wires {
  private Wires() {}

  /** Makes an operator the last child of another. */
  static void link(Operator<?> parent, Operator<?> child) {
    parent.getChildOperators().add(child);
    child.getParentOperators().add(parent);
  }

  /** Takes a child away from a parent. It keeps its parents, as it is not used again. */
  static void cut(Operator<?> parent, Operator<?> child) {
    parent.getChildOperators().remove(child);
  }

  /** Gives an operator's children to another. Each keeps its place among a map join's inputs. */
  static void moveChildren(Operator<?> from, Operator<?> to, List<Operator<?>> children) {
    for (Operator<?> child : new ArrayList<>(children)) {
      child.replaceParent(from, to);
      from.getChildOperators().remove(child);
      to.getChildOperators().add(child);
    }
  }

  static void moveChildren(Operator<?> from, Operator<?> to) {
    moveChildren(from, to, from.getChildOperators());
  }

  /** A projection that is not linked to anything. */
  static Operator<SelectDesc> select(
      CompilationOpContext context, List<ExprNodeDesc> values, List<String> names) {
    List<ColumnInfo> columns = new ArrayList<>();
    Map<String, ExprNodeDesc> sources = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      columns.add(new ColumnInfo(names.get(i), values.get(i).getTypeInfo(), "", false));
      sources.put(names.get(i), values.get(i));
    }
    SelectDesc desc = new SelectDesc(new ArrayList<>(values), new ArrayList<>(names));
    desc.setColumnExprMap(sources);
    return OperatorFactory.get(context, desc, new RowSchema(columns));
  }

  /** Hive's usual names for some columns. */
  static List<String> columnNames(int count) {
    return IntStream.range(0, count).mapToObj(i -> "_col" + i).collect(Collectors.toList());
  }
}
