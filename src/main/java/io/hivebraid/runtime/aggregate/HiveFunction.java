package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.RowView;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Any aggregate function, run by Hive's own evaluator. Where Hive planned two phases, both run,
 * with the partial result stored in between as a shuffle would store it: a user's function may work
 * in no other way.
 */
@SuppressWarnings("deprecation") // Hive's evaluators take and return the deprecated buffer type.
final class HiveFunction implements Accumulator.Factory {
  /** The memory assumed for a buffer that cannot tell its own. */
  private static final int BUFFER_BYTES = 200;

  /** How much larger values are as Java objects, in a buffer that may be collecting them. */
  private static final int OBJECT_OVERHEAD = 6;

  private final RowView view;
  private final int[] columns;
  private final List<ExprNodeEvaluator<?>> arguments = new ArrayList<>();
  private final Phase first;
  private final Phase second;

  HiveFunction(Call call, Schema input, Configuration conf) throws HiveException {
    columns = call.columns(input);
    view = new RowView(input.project(columns));
    List<ObjectInspector> inspectors = new ArrayList<>();
    for (ExprNodeDesc argument : call.function.getParameters()) {
      ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(argument, conf);
      inspectors.add(evaluator.initialize(view.inspector()));
      arguments.add(evaluator);
    }
    first = new Phase(call.function, inspectors, call.merge == null ? call.result : null);
    second =
        call.merge == null
            ? null
            : new Phase(
                call.merge, Collections.singletonList(Codec.inspector(first.type)), call.result);
  }

  @Override
  public Accumulator create() {
    return new Buffers();
  }

  private static final class Phase {
    private final GenericUDAFEvaluator evaluator;
    private final ObjectInspector output;
    private final TypeInfo type;
    private final Codec codec;

    Phase(AggregationDesc call, List<ObjectInspector> inputs, TypeInfo declared)
        throws HiveException {
      evaluator = call.getGenericUDAFEvaluator();
      if (MapredContext.get() != null) {
        evaluator.configure(MapredContext.get());
      }
      output = evaluator.init(call.getMode(), inputs.toArray(new ObjectInspector[0]));
      type = declared == null ? TypeInfoUtils.getTypeInfoFromObjectInspector(output) : declared;
      codec = Codec.of(type);
    }

    void finish(GenericUDAFEvaluator.AggregationBuffer buffer, Column out) throws HiveException {
      codec.addObject(evaluator.evaluate(buffer), output, out);
    }
  }

  private final class Buffers implements Accumulator {
    private final List<GenericUDAFEvaluator.AggregationBuffer> buffers = new ArrayList<>();
    private final Object[] values = new Object[arguments.size()];
    private long argumentBytes;
    private long largestEstimate;

    @Override
    public void add(Chunk rows, int[] groupOf, int groups) throws HiveException {
      while (buffers.size() < groups) {
        buffers.add(first.evaluator.getNewAggregationBuffer());
      }
      Chunk used = rows.project(columns);
      for (int row = 0; row < groupOf.length; row++) {
        Object fields = view.get(used, row);
        for (int i = 0; i < values.length; i++) {
          values[i] = arguments.get(i).evaluate(fields);
        }
        first.evaluator.aggregate(buffers.get(groupOf[row]), values);
      }
      GenericUDAFEvaluator.AggregationBuffer latest = buffers.get(groupOf[groupOf.length - 1]);
      if (GenericUDAFEvaluator.isEstimable(latest)) {
        int estimate = ((GenericUDAFEvaluator.AbstractAggregationBuffer) latest).estimate();
        largestEstimate = Math.max(largestEstimate, estimate);
      } else {
        argumentBytes += used.bytes();
      }
    }

    @Override
    public Column results(int from, int count) throws HiveException {
      Column results = first.codec.newColumn(count);
      for (int group = from; group < from + count; group++) {
        first.finish(buffers.set(group, null), results);
      }
      return second == null ? results : merged(results);
    }

    private Column merged(Column partials) throws HiveException {
      Column results = second.codec.newColumn(partials.size());
      for (int row = 0; row < partials.size(); row++) {
        GenericUDAFEvaluator.AggregationBuffer buffer = second.evaluator.getNewAggregationBuffer();
        second.evaluator.aggregate(buffer, new Object[] {first.codec.toObject(partials, row)});
        second.finish(buffer, results);
      }
      return results;
    }

    @Override
    public long bytes() {
      return buffers.size() * (BUFFER_BYTES + largestEstimate) + argumentBytes * OBJECT_OVERHEAD;
    }
  }
}
