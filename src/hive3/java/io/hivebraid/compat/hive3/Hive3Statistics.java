package io.hivebraid.compat.hive3;

import io.hivebraid.compat.StatisticsShim;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;

/** Hive 3.1's statistics: counts and ranges. */
public final class Hive3Statistics implements StatisticsShim {
  @Override
  public List<ColumnStatisticsObj> ofTable(Hive hive, Table table, List<String> columns)
      throws HiveException {
    return hive.getTableColumnStatistics(table.getDbName(), table.getTableName(), columns);
  }

  @Override
  public Map<String, List<ColumnStatisticsObj>> ofPartitions(
      Hive hive, Table table, List<String> partitions, List<String> columns) throws HiveException {
    return hive.getPartitionColumnStatistics(
        table.getDbName(), table.getTableName(), partitions, columns);
  }

  @Override
  public Optional<Map<String, String>> sizesFromHandler(Table table) {
    return Optional.empty();
  }

  /** The metastore keeps timestamps as whole numbers. */
  @Override
  public void readTimestamps(ColumnStatisticsData data, Timestamps action) {}

  @Override
  public byte[] sketch(ColumnStatisticsData data) {
    return null;
  }

  @Override
  public void forEachItem(byte[] sketch, ObjLongConsumer<Float> action) {
    throw new IllegalArgumentException("Hive 3.1 has no sketches");
  }
}
