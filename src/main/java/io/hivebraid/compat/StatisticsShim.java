package io.hivebraid.compat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;

/** The statistics that the metastore and the storage handlers keep. */
public interface StatisticsShim {
  StatisticsShim CURRENT = Shims.choose(StatisticsShim.class);

  /** The counts and the range of a column of timestamps, in seconds. An unknown end is NaN. */
  interface Timestamps {
    void accept(long distinct, long nulls, double low, double high);
  }

  List<ColumnStatisticsObj> ofTable(Hive hive, Table table, List<String> columns)
      throws HiveException;

  /** By the partition's name. */
  Map<String, List<ColumnStatisticsObj>> ofPartitions(
      Hive hive, Table table, List<String> partitions, List<String> columns) throws HiveException;

  /** The table's sizes under the metastore's keys, if it has a storage handler that knows them. */
  Optional<Map<String, String>> sizesFromHandler(Table table);

  /** Calls {@code action} if these are the statistics of timestamps. */
  void readTimestamps(ColumnStatisticsData data, Timestamps action);

  /** The serialized KLL sketch of a column; null or empty if there is none. */
  byte[] sketch(ColumnStatisticsData data);

  /** Gives each value that a sketch holds, with the number of rows that it stands for. */
  void forEachItem(byte[] sketch, ObjLongConsumer<Float> action);
}
