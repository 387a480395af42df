package io.hivebraid.plan;

import com.google.common.collect.Lists;
import io.hivebraid.compat.VectorShim;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.ndv.NumDistinctValueEstimatorFactory;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationBufferRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorAggregateExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.physical.Vectorizer;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBloomFilter;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Runs an aggregate's row evaluator and its vector aggregator over the same groups.
 *
 * @param type of the aggregated values, also where the mode reads partial results
 * @param decimal64 whether narrow decimal columns arrive as longs
 */
record AggregateModes(HiveConf conf, String function, TypeInfo type, Mode mode, boolean decimal64) {
  /** Floating-point sums depend on the order of their terms by about this share. */
  private static final double LAST_DIGITS = 1e-9;

  /** Null if Hive has no such function for the type. */
  AggregationDesc call() {
    try {
      GenericUDAFEvaluator evaluator = evaluator(mode);
      return new AggregationDesc(
          function, evaluator, new ArrayList<>(parameters(mode)), false, mode);
    } catch (HiveException noSuchCall) {
      return null;
    }
  }

  /** The first group on which the two differ. */
  Optional<String> difference(List<List<Object>> groups) {
    String label = "%s(%s) in %s%s: ".formatted(function, type, mode, decimal64 ? ", 64" : "");
    try {
      return compare(groups).map(label::concat);
    } catch (HiveException | ReflectiveOperationException | RuntimeException e) {
      return Optional.of(label + e + " at " + Arrays.stream(e.getStackTrace()).limit(2).toList());
    }
  }

  private Optional<String> compare(List<List<Object>> groups)
      throws HiveException, ReflectiveOperationException {
    AggregationDesc call = call();
    Batches batches = new Batches(Expressions.columns(call.getParameters()), conf, decimal64);
    TypeInfo output = outputType(mode);
    VectorAggregationDesc vector = vectorize(call, batches.context());
    if (vector == null) {
      // The Vectorizer then leaves the whole vertex in row mode.
      return merges(mode) && function.matches("(var|std).*")
          ? Optional.empty()
          : Optional.of("has no vector aggregator");
    }
    VectorShim.CURRENT.initialize(vector.getInputExpression(), conf);
    VectorAggregateExpression aggregator =
        vector.getVecAggrClass().getConstructor(VectorAggregationDesc.class).newInstance(vector);
    VectorizedRowBatch result = new VectorizedRowBatch(1);
    result.cols[0] =
        VectorizedBatchUtil.createColumnVector(
            output, aggregator.getOutputDataTypePhysicalVariation());
    VectorExtractRow extractor = new VectorExtractRow();
    extractor.init(new TypeInfo[] {output});
    Random random = new Random(1);
    for (List<Object> group : groups) {
      List<Object> inputs = merges(mode) ? partials(group) : group;
      Object expected = finish(inRows(mode, inputs));
      // Hive builds a Bloom filter of all rows, never one for each key.
      for (boolean hashed :
          function.equals("bloom_filter") ? List.of(false) : List.of(false, true)) {
        result.reset();
        result.cols[0].init();
        aggregator.assignRowColumn(
            result, 0, 0, onVectors(aggregator, batches, inputs, hashed, random));
        Object[] row = new Object[1];
        extractor.extractRow(result, 0, row);
        Object actual = finish(row[0]);
        if (!same(expected, actual)) {
          return Optional.of(
              "%s gives %s in rows and %s on vectors".formatted(group, expected, actual));
        }
      }
    }
    return Optional.empty();
  }

  /** The one form of this method that every release has is private. */
  private static VectorAggregationDesc vectorize(AggregationDesc call, VectorizationContext context)
      throws ReflectiveOperationException {
    Method method =
        Vectorizer.class.getDeclaredMethod(
            "getVectorAggregationDesc", AggregationDesc.class, VectorizationContext.class);
    method.setAccessible(true);
    return (VectorAggregationDesc) ((Map.Entry<?, ?>) method.invoke(null, call, context)).getKey();
  }

  /** A hash aggregate names a buffer for each row; the others give one buffer whole batches. */
  private static VectorAggregateExpression.AggregationBuffer onVectors(
      VectorAggregateExpression aggregator,
      Batches batches,
      List<Object> inputs,
      boolean hashed,
      Random random)
      throws HiveException {
    VectorAggregateExpression.AggregationBuffer buffer = aggregator.getNewAggregationBuffer();
    aggregator.reset(buffer);
    VectorAggregationBufferRow[] buffers = new VectorAggregationBufferRow[inputs.size()];
    Arrays.fill(
        buffers,
        new VectorAggregationBufferRow(new VectorAggregateExpression.AggregationBuffer[] {buffer}));
    for (List<Object> some : Lists.partition(inputs, 1 + random.nextInt(4))) {
      List<List<Object>> rows = some.stream().map(Collections::singletonList).toList();
      VectorizedRowBatch batch = batches.fill(rows, random.nextBoolean(), random.nextBoolean());
      if (hashed) {
        aggregator.aggregateInputSelection(buffers, 0, batch);
      } else {
        aggregator.aggregateInput(buffer, batch);
      }
    }

    return buffer;
  }

  private List<Object> partials(List<Object> group) throws HiveException {
    List<Object> partials = new ArrayList<>();
    for (List<Object> some : Lists.partition(group, 2)) {
      partials.add(inRows(Mode.PARTIAL1, some));
    }
    return partials;
  }

  /** Partial results may differ in form, so they are compared by what they lead to. */
  private Object finish(Object result) throws HiveException {
    boolean partial = mode == Mode.PARTIAL1 || mode == Mode.PARTIAL2;
    Object value = partial ? inRows(Mode.FINAL, Collections.singletonList(result)) : result;
    return ObjectInspectorUtils.copyToStandardJavaObject(
        value, Extremes.inspector(outputType(Mode.FINAL)));
  }

  @SuppressWarnings("deprecation") // The evaluator's methods name a deprecated type.
  private Object inRows(Mode step, List<Object> inputs) throws HiveException {
    GenericUDAFEvaluator evaluator = evaluator(step);
    ObjectInspector output = evaluator.init(step, inspectors(step));
    GenericUDAFEvaluator.AggregationBuffer buffer = evaluator.getNewAggregationBuffer();
    for (Object input : inputs) {
      evaluator.aggregate(buffer, new Object[] {input});
    }
    return ObjectInspectorUtils.copyToStandardObject(
        evaluator.evaluate(buffer),
        output,
        ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE);
  }

  private GenericUDAFEvaluator evaluator(Mode step) throws HiveException {
    GenericUDAFEvaluator evaluator =
        FunctionRegistry.getGenericUDAFEvaluator(
            function, List.of(Extremes.inspector(type)), false, false);
    if (evaluator instanceof GenericUDAFBloomFilter.GenericUDAFBloomFilterEvaluator filter) {
      filter.setHintEntries(100);
      filter.setMaxEntries(100);
      filter.setFactor(1);
    }
    evaluator.init(step, inspectors(step));
    return evaluator;
  }

  private TypeInfo outputType(Mode step) throws HiveException {
    return TypeInfoUtils.getTypeInfoFromObjectInspector(
        evaluator(step).init(step, inspectors(step)));
  }

  private List<ExprNodeDesc> parameters(Mode step) throws HiveException {
    return List.of(Expressions.column("a", merges(step) ? outputType(Mode.PARTIAL1) : type));
  }

  private ObjectInspector[] inspectors(Mode step) throws HiveException {
    return new ObjectInspector[] {Extremes.inspector(parameters(step).get(0).getTypeInfo())};
  }

  private static boolean merges(Mode step) {
    return step == Mode.PARTIAL2 || step == Mode.FINAL;
  }

  private boolean same(Object expected, Object actual) {
    return Objects.deepEquals(expected, actual)
        || function.startsWith("compute_bit_vector")
            && isEmptySketch(expected)
            && isEmptySketch(actual)
        || !function.matches("min|max")
            && expected instanceof Double one
            && actual instanceof Double other
            && Math.abs(one - other) < LAST_DIGITS * Math.abs(one);
  }

  /** A sketch of no values has several forms. */
  private static boolean isEmptySketch(Object sketch) {
    return !(sketch instanceof byte[] bytes)
        || bytes.length == 0
        || Arrays.equals(
            bytes,
            NumDistinctValueEstimatorFactory.getEmptyNumDistinctValueEstimator(
                    NumDistinctValueEstimatorFactory.getNumDistinctValueEstimator(bytes))
                .serialize());
  }

  /** No value, each value alone and repeated, and random mixtures. */
  static List<List<Object>> groups(List<Object> values) {
    List<List<Object>> groups = new ArrayList<>();
    groups.add(List.of());
    Random random = new Random(1);
    for (Object value : values) {
      groups.add(Collections.nCopies(1, value));
      groups.add(Collections.nCopies(7, value));
      groups.add(Arrays.asList(null, null, value, Calls.pick(values, random)));
      groups.add(Stream.generate(() -> Calls.pick(values, random)).limit(5).toList());
    }
    return groups;
  }
}
