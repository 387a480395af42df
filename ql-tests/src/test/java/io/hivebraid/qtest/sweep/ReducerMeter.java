package io.hivebraid.qtest.sweep;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** A function that returns its argument, and notes where each MapReduce reducer counts its work. */
public final class ReducerMeter extends GenericUDF {
  /** By the number of the reducer. Tasks run in the test's own JVM. */
  static final Map<Integer, Reporter> REDUCERS = new ConcurrentHashMap<>();

  private transient MapredContext task;

  @Override
  public void configure(MapredContext context) {
    task = context;
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) {
    return arguments[0];
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    return arguments[0].get();
  }

  @Override
  public void close() {
    // Hive hands over the reporter with a reducer's first record.
    if (task != null && task.getReporter() != null) {
      REDUCERS.put(task.getJobConf().getInt(MRJobConfig.TASK_PARTITION, -1), task.getReporter());
    }
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return getStandardDisplayString("meter", arguments);
  }
}
