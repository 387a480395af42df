package io.hivebraid.runtime.operator;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.HiveVars;
import io.hivebraid.runtime.store.Timers;
import java.util.Collections;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.io.LongWritable;

/** What Braid's operators have in common. */
public abstract class BraidOperator<T extends OperatorDesc> extends Operator<T> {
  private static final long serialVersionUID = 1L;

  /** Braid's share of a task's memory. The engine keeps most for its own shuffle buffers. */
  private static final double MEMORY_SHARE = 0.2;

  /** For Kryo. */
  BraidOperator() {}

  BraidOperator(CompilationOpContext context, T desc) {
    super(context);
    setConf(desc);
    setSchema(Descs.rowSchema(Collections.emptyList()));
  }

  @Override
  public OperatorType getType() {
    return OperatorType.FORWARD;
  }

  /** Hive announces each key of its own shuffle; cells have no use for that. */
  @Override
  public final void startGroup() {}

  @Override
  public final void endGroup() {}

  /** The bytes that Braid may use in this task, unless the user has set them. */
  final long memory(long setting) {
    long heap = Runtime.getRuntime().maxMemory();
    // Only Tez tells its operators how much the task has.
    long task = conf.getMaxMemoryAvailable() > 0 ? conf.getMaxMemoryAvailable() : heap;
    return setting > 0 ? setting : (long) (Math.min(heap, task) * MEMORY_SHARE);
  }

  /** A job fails if it has too many counters, so these operators go without one each. */
  @Override
  public final Map<String, Long> getStats() {
    Map<String, Long> counters = super.getStats();
    counters.remove(Counter.RECORDS_OUT_OPERATOR + "_" + getOperatorId());
    return counters;
  }

  @Override
  public void close(boolean abort) throws HiveException {
    super.close(abort);
    if (state == State.CLOSE && getIsReduceSink() && isOnMapReduce()) {
      try {
        JobCounters.takeOverScans(this, getConfiguration());
      } catch (IllegalAccessException e) {
        throw new HiveException(e);
      }
    }
  }

  /** Hive collects counters this way. On Tez it plans reruns with them, so there they all stay. */
  @Override
  public final void preorderMap(OperatorFunc reporter) {
    if (isOnMapReduce()) {
      reporter.func(new JobCounters(Collections.singletonList(this), getConfiguration()));
    } else {
      super.preorderMap(reporter);
    }
  }

  private boolean isOnMapReduce() {
    return getConfiguration() != null
        && "mr".equalsIgnoreCase(getConfiguration().get("hive.execution.engine"));
  }

  /** These counters are not named after the vertex, so a large plan has no more of them. */
  final void count(Timers timers) {
    String group = HiveConf.getVar(getConfiguration(), HiveVars.COUNTER_GROUP);
    if (reporter != null) {
      timers.report((name, millis) -> reporter.incrCounter(group, name, millis));
    }
  }

  final void count(String counter, long value) {
    statsMap.put(counter, new LongWritable(value));
  }
}
