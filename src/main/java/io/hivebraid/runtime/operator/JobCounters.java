package io.hivebraid.runtime.operator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Reports the counters of a tree of operators in its place, less those whose number grows with the
 * plan. MapReduce fails a job that has too many, and a fused job has the operators of several.
 */
final class JobCounters extends ForwardOperator {
  private static final long serialVersionUID = 1L;

  /** Room for the counters that Hadoop, Hive and Braid have in any job, whatever its plan. */
  private static final int RESERVED = 100;

  /** The rows written to one of the statement's targets, which Hive numbers from 1. */
  private static final Pattern TARGET_ROWS = Pattern.compile("RECORDS_OUT_(\\d+)(_.*)?");

  private final transient List<Operator<?>> roots;
  private final int countedTargets;

  JobCounters(List<Operator<?>> roots, Configuration job) {
    this.roots = roots;
    int limit = job.getInt(MRJobConfig.COUNTERS_MAX_KEY, MRJobConfig.COUNTERS_MAX_DEFAULT);
    countedTargets = Math.max(1, limit - RESERVED);
  }

  /**
   * Steps in right below each scan above {@code closed}. Hive reports a map task's counters from
   * the scans down, and so before it comes to Braid's operators. A closed scan forwards no rows.
   */
  static void takeOverScans(Operator<?> closed, Configuration job) throws IllegalAccessException {
    if (!(closed instanceof TableScanOperator)) {
      for (Operator<?> parent : closed.getParentOperators()) {
        takeOverScans(parent, job);
      }
    } else if (!(closed.getChildOperators().get(0) instanceof JobCounters)) {
      JobCounters counters = new JobCounters(new ArrayList<>(closed.getChildOperators()), job);
      closed.setChildOperators(Collections.singletonList(counters));
      Map<?, ?> own = (Map<?, ?>) FieldUtils.readField(closed, "statsMap", true);
      own.keySet().removeIf(name -> counters.isLeftOut(name.toString()));
    }
  }

  @Override
  public Map<String, Long> getStats() {
    Map<String, Long> totals = new HashMap<>();
    Set<Operator<?>> seen = new HashSet<>();
    roots.forEach(root -> add(root, seen, totals));
    totals.keySet().removeIf(this::isLeftOut);
    return totals;
  }

  private static void add(Operator<?> operator, Set<Operator<?>> seen, Map<String, Long> totals) {
    if (seen.add(operator)) {
      operator.getStats().forEach((name, value) -> totals.merge(name, value, Long::sum));
      operator.getChildOperators().forEach(child -> add(child, seen, totals));
    }
  }

  private boolean isLeftOut(String counter) {
    Matcher target = TARGET_ROWS.matcher(counter);
    return target.matches()
        ? Integer.parseInt(target.group(1)) > countedTargets
        : counter.startsWith(Counter.RECORDS_OUT_OPERATOR.name());
  }
}
