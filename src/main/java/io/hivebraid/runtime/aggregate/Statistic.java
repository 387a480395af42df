package io.hivebraid.runtime.aggregate;

import io.hivebraid.compat.Descs;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.DecimalCodec;
import io.hivebraid.runtime.codec.FloatingCodec;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFAverage;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFStd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFStdSample;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFVariance;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFVarianceSample;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.LongWritable;

/**
 * AVG, or a variance or standard deviation. The counts and sums are taken on whole columns. Hive's
 * evaluator gets them as each group's partial result, so the division and its rounding are Hive's.
 */
@SuppressWarnings("deprecation") // Hive's evaluators take and return the deprecated buffer type.
final class Statistic implements Accumulator.Factory {
  /** Leaves ten digits of Hive's 38 for the number of rows, so that the sum is never NULL. */
  private static final int MOST_AVERAGED_DIGITS = 28;

  private static final List<Class<?>> VARIANCES =
      Arrays.asList(
          GenericUDAFVariance.GenericUDAFVarianceEvaluator.class,
          GenericUDAFVarianceSample.GenericUDAFVarianceSampleEvaluator.class,
          GenericUDAFStd.GenericUDAFStdEvaluator.class,
          GenericUDAFStdSample.GenericUDAFStdSampleEvaluator.class);
  private static final List<TypeInfo> NUMBERS =
      Arrays.asList(
          TypeInfoFactory.byteTypeInfo,
          TypeInfoFactory.shortTypeInfo,
          TypeInfoFactory.intTypeInfo,
          TypeInfoFactory.longTypeInfo,
          TypeInfoFactory.floatTypeInfo,
          TypeInfoFactory.doubleTypeInfo);

  private final int column;
  private final Codec argument;
  private final DecimalCodec sums;
  private final Codec result;
  private final GenericUDAFEvaluator evaluator;
  private final ObjectInspector output;

  /** A call that {@link #covers} accepts. */
  Statistic(Call call, Schema input) throws HiveException {
    column = call.columns(input)[0];
    TypeInfo type = input.types().get(column);
    argument = Codec.of(type);
    sums =
        type instanceof DecimalTypeInfo
            ? (DecimalCodec)
                Codec.of(
                    TypeInfoFactory.getDecimalTypeInfo(
                        HiveDecimal.MAX_PRECISION, ((DecimalTypeInfo) type).scale()))
            : null;
    result = Codec.of(call.result);
    evaluator = call.function.getGenericUDAFEvaluator();
    ObjectInspector[] rows = {Codec.inspector(type)};
    ObjectInspector[] partials = {evaluator.init(GenericUDAFEvaluator.Mode.PARTIAL1, rows)};
    output = evaluator.init(GenericUDAFEvaluator.Mode.FINAL, partials);
  }

  /** Whether a call goes all the way from a column of numbers to one of these statistics. */
  static boolean covers(Call call, Schema input) {
    Class<?> function = call.function.getGenericUDAFEvaluator().getClass();
    boolean whole =
        call.merge == null
            ? call.function.getMode() == GenericUDAFEvaluator.Mode.COMPLETE
            : call.function.getMode() == GenericUDAFEvaluator.Mode.PARTIAL1
                && call.merge.getMode() == GenericUDAFEvaluator.Mode.FINAL
                && call.merge.getGenericUDAFEvaluator().getClass() == function;
    int[] columns = call.columns(input);
    if (!whole || columns.length != 1 || Descs.parameters(call.function).size() != 1) {
      return false;
    }
    TypeInfo type = input.types().get(columns[0]);
    if (type instanceof DecimalTypeInfo) {
      return function == GenericUDAFAverage.GenericUDAFAverageEvaluatorDecimal.class
          && ((DecimalTypeInfo) type).precision() <= MOST_AVERAGED_DIGITS;
    }
    return NUMBERS.contains(type)
        && (function == GenericUDAFAverage.GenericUDAFAverageEvaluatorDouble.class
            || VARIANCES.contains(function));
  }

  @Override
  public Accumulator create() {
    return sums == null ? new OfDoubles() : new OfDecimals();
  }

  /** Finishes one group. Both kinds of partial result are structs of three fields. */
  private void finish(long count, Object sum, Object third, Column out) throws HiveException {
    GenericUDAFEvaluator.AggregationBuffer buffer = evaluator.getNewAggregationBuffer();
    if (count > 0) {
      evaluator.merge(buffer, new Object[] {new LongWritable(count), sum, third});
    }
    result.addObject(evaluator.terminate(buffer), output, out);
  }

  private final class OfDoubles implements Accumulator {
    private final boolean deviations = VARIANCES.contains(evaluator.getClass());
    private final Moments moments =
        new Moments(column, argument instanceof FloatingCodec, deviations);

    @Override
    public void add(Chunk rows, int[] groupOf, int groups) {
      moments.add(rows, groupOf, groups);
    }

    @Override
    public Column results(int from, int count) throws HiveException {
      LongColumn counts = (LongColumn) moments.results(from, count);
      Column results = result.newColumn(count);
      for (int i = 0; i < count; i++) {
        Object third = deviations ? new DoubleWritable(moments.squaredDeviations(from + i)) : null;
        finish(counts.get(i), new DoubleWritable(moments.sum(from + i)), third, results);
      }
      return results;
    }

    @Override
    public long bytes() {
      return moments.bytes();
    }
  }

  private final class OfDecimals implements Accumulator {
    private final Count counter = new Count(new int[] {column});
    private final DecimalSum adder = new DecimalSum(column, (DecimalCodec) argument, sums);

    @Override
    public void add(Chunk rows, int[] groupOf, int groups) {
      counter.add(rows, groupOf, groups);
      adder.add(rows, groupOf, groups);
    }

    @Override
    public Column results(int from, int count) throws HiveException {
      LongColumn counts = (LongColumn) counter.results(from, count);
      Column totals = adder.results(from, count);
      Column results = result.newColumn(count);
      for (int i = 0; i < count; i++) {
        finish(counts.get(i), sums.toObject(totals, i), null, results);
      }
      return results;
    }

    @Override
    public long bytes() {
      return counter.bytes() + adder.bytes();
    }
  }
}
