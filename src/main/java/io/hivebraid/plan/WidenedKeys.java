package io.hivebraid.plan;

import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Hive widens a join's decimal key without a cast, and the operators below may go on naming the old
 * type. Row by row they compute with the new one, and on vectors with the old.
 */
public final class WidenedKeys {
  private WidenedKeys() {}

  /** Keeps in its mode all that follows a join which outputs such a key. */
  public static void pinModes(Plan plan) {
    for (Stage stage : plan.stages()) {
      for (Operator<?> operator : stage.operators()) {
        if (operator instanceof CommonJoinOperator && outputsOne(operator, stage)) {
          Operators.tree(operator).forEach(plan.modes()::pin);
        }
      }
    }
  }

  private static boolean outputsOne(Operator<?> join, Stage stage) {
    JoinDesc desc = (JoinDesc) join.getConf();
    Iterator<String> names = desc.getOutputColumnNames().iterator();
    for (byte port : desc.getTagOrder()) {
      Map<String, ExprNodeDesc> fields = new HashMap<>();
      if (join == stage.root()) {
        stage.inputs(port).stream()
            .filter(Shuffle::hasFields)
            .forEach(input -> fields.putAll(input.fields()));
      }
      for (ExprNodeDesc value : desc.getExprs().getOrDefault(port, Collections.emptyList())) {
        ColumnInfo named = names.hasNext() ? join.getSchema().getColumnInfo(names.next()) : null;
        TypeInfo real = fields.getOrDefault(value.getExprString(), value).getTypeInfo();
        if (named != null && real instanceof DecimalTypeInfo && !real.equals(named.getType())) {
          return true;
        }
      }
    }
    return false;
  }
}
