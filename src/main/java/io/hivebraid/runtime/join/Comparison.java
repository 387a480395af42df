package io.hivebraid.runtime.join;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.DecimalOrder;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Column;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * A comparison of two columns, made on their encoded values. Hive's expressions would first need
 * each decimal as an object. Part of the plan.
 */
final class Comparison implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;
  private static final Map<Class<?>, Integer> OUTCOMES = new HashMap<>();

  /** The types whose order in a column is that of Hive's comparisons, vectorized or not. */
  private static final Pattern ORDERED = Pattern.compile("(tiny|small|big)?int|date|string");

  static {
    OUTCOMES.put(GenericUDFOPEqual.class, EQUAL);
    OUTCOMES.put(GenericUDFOPNotEqual.class, LESS | GREATER);
    OUTCOMES.put(GenericUDFOPLessThan.class, LESS);
    OUTCOMES.put(GenericUDFOPEqualOrLessThan.class, LESS | EQUAL);
    OUTCOMES.put(GenericUDFOPGreaterThan.class, GREATER);
    OUTCOMES.put(GenericUDFOPEqualOrGreaterThan.class, GREATER | EQUAL);
  }

  /** A comparison at work in one task. */
  interface Selector {
    /** Keeps those of the first {@code count} pairs' numbers that pass, and returns how many. */
    int keep(Selection[] columns, int[] numbers, int count);
  }

  private final int left;
  private final int right;
  private final int accepted;

  private Comparison(int left, int right, int accepted) {
    this.left = left;
    this.right = right;
    this.accepted = accepted;
  }

  /** The comparison that a condition on rows with the given columns is; null if it is none. */
  static Comparison of(ExprNodeDesc condition, Schema schema) {
    Integer accepted =
        condition instanceof ExprNodeGenericFuncDesc
            ? OUTCOMES.get(((ExprNodeGenericFuncDesc) condition).getGenericUDF().getClass())
            : null;
    if (accepted == null) {
      return null;
    }
    int left = position(condition.getChildren().get(0), schema);
    int right = position(condition.getChildren().get(1), schema);
    return left >= 0
            && right >= 0
            && areOrdered(schema.types().get(left), schema.types().get(right))
        ? new Comparison(left, right, accepted)
        : null;
  }

  private static int position(ExprNodeDesc value, Schema schema) {
    int position =
        value instanceof ExprNodeColumnDesc
            ? schema.names().indexOf(((ExprNodeColumnDesc) value).getColumn())
            : -1;
    return position >= 0 && schema.types().get(position).equals(value.getTypeInfo())
        ? position
        : -1;
  }

  private static boolean areOrdered(TypeInfo one, TypeInfo other) {
    return one instanceof DecimalTypeInfo && other instanceof DecimalTypeInfo
        || one.equals(other) && ORDERED.matcher(one.getTypeName()).matches();
  }

  Selector open(Schema schema) {
    TypeInfo leftType = schema.types().get(left);
    TypeInfo rightType = schema.types().get(right);
    DecimalOrder decimals =
        Codec.encodesAlike(leftType, rightType)
            ? null
            : new DecimalOrder((DecimalTypeInfo) leftType, (DecimalTypeInfo) rightType);
    return (columns, numbers, count) -> {
      Column one = columns[left].column;
      Column other = columns[right].column;
      int kept = 0;
      for (int i = 0; i < count; i++) {
        int row = columns[left].rows[numbers[i]];
        int otherRow = columns[right].rows[numbers[i]];
        if (!one.isNull(row) && !other.isNull(otherRow)) {
          int order =
              decimals == null
                  ? one.compare(row, other, otherRow)
                  : decimals.compare(one, row, other, otherRow);
          numbers[kept] = numbers[i];
          kept += accepted >> (Integer.signum(order) + 1) & 1;
        }
      }
      return kept;
    };
  }
}
