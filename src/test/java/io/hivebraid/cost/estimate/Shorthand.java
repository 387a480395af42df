package io.hivebraid.cost.estimate;

import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.Histogram;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Short ways to write Hive's expressions on whole numbers. */
final class Shorthand {
  private Shorthand() {}

  static ColumnEstimate range(double min, double max) {
    return ColumnEstimate.of(Histogram.uniform(min, max, max - min + 1, 1), 0, 8);
  }

  /** A string names a column, an expression is itself, and anything else is a constant. */
  static ExprNodeDesc value(Object value) {
    if (value instanceof String name) {
      return new ExprNodeColumnDesc(TypeInfoFactory.longTypeInfo, name, null, false);
    }
    return value instanceof ExprNodeDesc given ? given : new ExprNodeConstantDesc(value);
  }

  static List<ExprNodeDesc> values(Object... values) {
    List<ExprNodeDesc> all = new ArrayList<>();
    for (Object value : values) {
      all.add(value(value));
    }
    return all;
  }

  static ExprNodeDesc call(GenericUDF function, Object... arguments) {
    return new ExprNodeGenericFuncDesc(TypeInfoFactory.longTypeInfo, function, values(arguments));
  }
}
