package io.hivebraid.qtest.fuzz;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.LongWritable;

/** A user's aggregate function: the sum of its arguments' hash codes, in which NULL counts too. */
@SuppressWarnings("deprecation") // The methods that Hive asks for name deprecated types.
public final class Checksum extends AbstractGenericUDAFResolver {
  static final String NAME = "checksum";
  static final String CREATE =
      "CREATE TEMPORARY FUNCTION " + NAME + " AS 'io.hivebraid.qtest.fuzz.Checksum'";

  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] arguments) {
    return new Evaluator();
  }

  /** Public for Hive, which sends it to the tasks. */
  public static final class Evaluator extends GenericUDAFEvaluator {
    private transient PrimitiveObjectInspector input;

    private static final class Total extends AbstractAggregationBuffer {
      private long sum;
    }

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] arguments) throws HiveException {
      super.init(mode, arguments);
      input = (PrimitiveObjectInspector) arguments[0];
      return PrimitiveObjectInspectorFactory.writableLongObjectInspector;
    }

    @Override
    public AbstractAggregationBuffer getNewAggregationBuffer() {
      return new Total();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((Total) buffer).sum = 0;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] arguments) {
      String text = PrimitiveObjectInspectorUtils.getString(arguments[0], input);
      ((Total) buffer).sum += String.valueOf(text).hashCode() % 1009;
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      return terminate(buffer);
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      ((Total) buffer).sum += PrimitiveObjectInspectorUtils.getLong(partial, input);
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      return new LongWritable(((Total) buffer).sum);
    }
  }
}
