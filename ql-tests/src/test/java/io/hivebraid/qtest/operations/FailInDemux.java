package io.hivebraid.qtest.operations;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/**
 * Returns its argument. Under a Demux it lets a few rows pass and then throws, in every task. The
 * release tests compile it as Java 8.
 */
public final class FailInDemux extends GenericUDF {
  static final String MESSAGE = "The Demux was made to fail";

  private static final int ROWS_PASSED = 5;

  private transient int rows;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    return arguments[0];
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    boolean underDemux =
        Arrays.stream(new Throwable().getStackTrace())
            .anyMatch(frame -> frame.getClassName().endsWith(".DemuxOperator"));
    if (underDemux && ++rows > ROWS_PASSED) {
      throw new HiveException(MESSAGE);
    }
    return arguments[0].get();
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("fail_in_demux", children);
  }
}
