package io.hivebraid.runtime.expression;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.exec.vector.expressions.FuncStringToLong;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredJavaObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLength;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;

/**
 * The {@code length} of a STRING as Hive's row mode has it, which its vectors do not for bytes that
 * are not UTF-8. By default, Hive takes it twice of each string that it writes, for the statistics.
 */
@VectorizedExpressions(RowModeLength.OnVectors.class)
public final class RowModeLength extends GenericUDFLength {
  /** Counts the bytes of ASCII, and leaves any other text to Hive's function. */
  public static final class OnVectors extends FuncStringToLong {
    private static final long serialVersionUID = 1L;

    private transient GenericUDFLength byRow;

    /** For Hive and Kryo. */
    public OnVectors() {}

    public OnVectors(int input, int output) {
      super(input, output);
    }

    @Override
    protected void func(LongColumnVector out, BytesColumnVector in, int row) {
      int bits = 0;
      for (int i = in.start[row]; i < in.start[row] + in.length[row]; i++) {
        bits |= in.vector[row][i];
      }
      out.vector[row] = bits >= 0 ? in.length[row] : byRow(in, row);
    }

    private int byRow(BytesColumnVector in, int row) {
      Text text = new Text();
      text.set(in.vector[row], in.start[row], in.length[row]);
      try {
        if (byRow == null) {
          byRow = new GenericUDFLength();
          byRow.initialize(
              new ObjectInspector[] {
                PrimitiveObjectInspectorFactory.writableStringObjectInspector
              });
        }
        return ((IntWritable) byRow.evaluate(new DeferredObject[] {new DeferredJavaObject(text)}))
            .get();
      } catch (HiveException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
