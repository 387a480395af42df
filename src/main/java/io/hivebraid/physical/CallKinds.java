package io.hivebraid.physical;

import io.hivebraid.plan.Expressions;
import io.hivebraid.runtime.aggregate.Call;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMin;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Recognizes the aggregate calls that Braid computes on whole columns. It goes by the evaluator's
 * class, since a user may give a function of their own any name.
 */
final class CallKinds {
  private CallKinds() {}

  /** Whether a call's arguments are rows, rather than partial results. */
  static boolean takesRows(AggregationDesc call) {
    return call.getMode() == GenericUDAFEvaluator.Mode.PARTIAL1
        || call.getMode() == GenericUDAFEvaluator.Mode.COMPLETE;
  }

  /** The kind of a call, given its first and last phase, which may be the same. */
  static Call.Kind of(
      AggregationDesc first, List<TypeInfo> arguments, AggregationDesc last, TypeInfo result) {
    Class<?> evaluator = first.getGenericUDAFEvaluator().getClass();
    if (evaluator != last.getGenericUDAFEvaluator().getClass()) {
      return Call.Kind.HIVE;
    }
    boolean isLong = result.equals(TypeInfoFactory.longTypeInfo);
    if (evaluator == GenericUDAFCount.GenericUDAFCountEvaluator.class && isLong) {
      return takesRows(first) ? Call.Kind.COUNT : Call.Kind.SUM_OF_COUNTS;
    }
    if (arguments.size() != 1 || !(arguments.get(0) instanceof PrimitiveTypeInfo)) {
      return Call.Kind.HIVE;
    }
    TypeInfo argument = arguments.get(0);
    if (evaluator == GenericUDAFMin.GenericUDAFMinEvaluator.class && argument.equals(result)) {
      return Call.Kind.MIN;
    }
    if (evaluator == GenericUDAFMax.GenericUDAFMaxEvaluator.class && argument.equals(result)) {
      return Call.Kind.MAX;
    }
    boolean sums =
        evaluator == GenericUDAFSum.GenericUDAFSumLong.class && isLong && isInteger(argument)
            || evaluator == GenericUDAFSum.GenericUDAFSumDouble.class
                && result.equals(TypeInfoFactory.doubleTypeInfo)
                && Expressions.hasFloatingPoint(argument)
            || evaluator == GenericUDAFSum.GenericUDAFSumHiveDecimal.class
                && haveOneScale(argument, result);
    return sums ? Call.Kind.SUM : Call.Kind.HIVE;
  }

  static boolean isInteger(TypeInfo type) {
    return type.getTypeName().matches("(tiny|small|big)?int");
  }

  private static boolean haveOneScale(TypeInfo argument, TypeInfo result) {
    return argument instanceof DecimalTypeInfo
        && result instanceof DecimalTypeInfo
        && ((DecimalTypeInfo) argument).scale() == ((DecimalTypeInfo) result).scale();
  }
}
