package io.hivebraid.compat;

import com.google.common.collect.Maps;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;

/** Hive's settings whose constants were renamed between releases, found by their keys. */
public final class HiveVars {
  public static final ConfVars BYTES_PER_REDUCER = of("hive.exec.reducers.bytes.per.reducer");
  public static final ConfVars HADOOP_NUM_REDUCERS = of("mapreduce.job.reduces");
  public static final ConfVars MAX_REDUCERS = of("hive.exec.reducers.max");
  public static final ConfVars BROADCAST_LIMIT =
      of("hive.auto.convert.join.noconditionaltask.size");
  public static final ConfVars COUNTER_GROUP = of("hive.counters.group.name");
  public static final ConfVars INPUT_FORMAT = of("hive.input.format");
  public static final ConfVars JOIN_CACHE_SIZE = of("hive.join.cache.size");
  public static final ConfVars QUERY_ID = of("hive.query.id");
  public static final ConfVars SMALL_TABLES_FILESIZE = of("hive.mapjoin.smalltable.filesize");

  private static final ConfVars NULLS_LAST = HiveConf.getConfVars("hive.default.nulls.last");
  private static final ConfVars VALUE_CACHE = HiveConf.getConfVars("hive.ptf.valuecache.size");

  private static final String SORT_THRESHOLD = "hive.optimize.sort.dynamic.partition.threshold";

  private HiveVars() {}

  /** The key that has Hive sort rows by their dynamic partitions, and the value that stops it. */
  public static Map.Entry<String, String> unsortedPartitions() {
    return HiveConf.getConfVars(SORT_THRESHOLD) != null
        ? Maps.immutableEntry(SORT_THRESHOLD, "-1")
        : Maps.immutableEntry("hive.optimize.sort.dynamic.partition", "false");
  }

  /** Whether NULL sorts last where a query does not say. */
  public static boolean sortsNullsLast(HiveConf conf) {
    return NULLS_LAST != null && conf.getBoolVar(NULLS_LAST);
  }

  /** Whether windows have a cache of values, and the user has turned it off. */
  public static boolean disablesValueCache(HiveConf conf) {
    return VALUE_CACHE != null && conf.getIntVar(VALUE_CACHE) <= 0;
  }

  private static ConfVars of(String key) {
    ConfVars setting = HiveConf.getConfVars(key);
    if (setting == null) {
      Member.MISSING.add("the setting " + key);
    }
    return setting;
  }
}
