package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFContextNGrams;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFHistogramNumeric;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMkCollectionEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFPercentileApprox;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFnGrams;

/** Questions about Hive's aggregate functions. */
public final class Aggregations {
  /** The bridge runs old-style functions, which may be a user's. */
  private static final List<Class<?>> ORDER_SENSITIVE =
      Arrays.asList(
          GenericUDAFMkCollectionEvaluator.class,
          GenericUDAFBridge.class,
          GenericUDAFnGrams.class,
          GenericUDAFContextNGrams.class,
          GenericUDAFHistogramNumeric.class,
          GenericUDAFPercentileApprox.class);

  private Aggregations() {}

  /** Whether the operator aggregates with a function whose result may depend on the row order. */
  public static boolean seesOrder(Operator<?> operator) {
    return operator instanceof GroupByOperator
        && Descs.aggregators(((GroupByOperator) operator).getConf()).stream()
            .anyMatch(Aggregations::seesOrder);
  }

  private static boolean seesOrder(AggregationDesc call) {
    Class<?> evaluator = call.getGenericUDAFEvaluator().getClass();
    return !Expressions.isBuiltIn(evaluator)
        || ORDER_SENSITIVE.contains(evaluator)
        || ORDER_SENSITIVE.contains(evaluator.getEnclosingClass());
  }

  /** The keys that are output. Hive leaves out the number of a grouping set if nothing reads it. */
  public static List<ExprNodeDesc> outputKeys(GroupByDesc group) {
    return Descs.keys(group)
        .subList(0, Descs.outputNames(group).size() - Descs.aggregators(group).size());
  }

  /** A call of the same function that merges results of the given one. */
  public static AggregationDesc merging(AggregationDesc call, List<ExprNodeDesc> results) {
    GenericUDAFEvaluator evaluator = copyEvaluator(call);
    return Descs.aggregation(
        call.getGenericUDAFName(),
        evaluator,
        new ArrayList<>(results),
        false,
        GenericUDAFEvaluator.Mode.FINAL);
  }

  /**
   * A copy of a call's evaluator. Hive gives both phases of a call the same one, and relies on
   * their being serialized apart.
   */
  public static GenericUDAFEvaluator copyEvaluator(AggregationDesc call) {
    return Copies.of(call.getGenericUDAFEvaluator());
  }
}
