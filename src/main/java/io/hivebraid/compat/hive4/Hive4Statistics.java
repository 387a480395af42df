package io.hivebraid.compat.hive4;

import io.hivebraid.compat.StatisticsShim;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.hive.common.histogram.kll.KllUtils;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.TimestampColumnStatsData;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.stats.Partish;
import org.apache.hive.org.apache.datasketches.kll.KllFloatsSketch;
import org.apache.hive.org.apache.datasketches.kll.KllFloatsSketchIterator;

/** Hive 4's statistics, with histograms, timestamps and those of storage handlers. */
public final class Hive4Statistics implements StatisticsShim {
  @Override
  public List<ColumnStatisticsObj> ofTable(Hive hive, Table table, List<String> columns)
      throws HiveException {
    return table.isNonNative() && table.getStorageHandler().canProvideColStatistics(table)
        ? table.getStorageHandler().getColStatistics(table)
        : hive.getTableColumnStatistics(table.getDbName(), table.getTableName(), columns, false);
  }

  @Override
  public Map<String, List<ColumnStatisticsObj>> ofPartitions(
      Hive hive, Table table, List<String> partitions, List<String> columns) throws HiveException {
    return hive.getPartitionColumnStatistics(
        table.getDbName(), table.getTableName(), partitions, columns, false);
  }

  @Override
  public Optional<Map<String, String>> sizesFromHandler(Table table) {
    return table.isNonNative() && table.getStorageHandler().canProvideBasicStatistics()
        ? Optional.of(table.getStorageHandler().getBasicStatistics(Partish.buildFor(table)))
        : Optional.empty();
  }

  @Override
  public void readTimestamps(ColumnStatisticsData data, Timestamps action) {
    if (data.isSetTimestampStats()) {
      TimestampColumnStatsData stats = data.getTimestampStats();
      action.accept(
          stats.getNumDVs(),
          stats.getNumNulls(),
          stats.isSetLowValue() ? stats.getLowValue().getSecondsSinceEpoch() : Double.NaN,
          stats.isSetHighValue() ? stats.getHighValue().getSecondsSinceEpoch() : Double.NaN);
    }
  }

  @Override
  public byte[] sketch(ColumnStatisticsData data) {
    if (data.isSetLongStats()) {
      return data.getLongStats().getHistogram();
    } else if (data.isSetDoubleStats()) {
      return data.getDoubleStats().getHistogram();
    } else if (data.isSetDecimalStats()) {
      return data.getDecimalStats().getHistogram();
    } else if (data.isSetDateStats()) {
      return data.getDateStats().getHistogram();
    }
    return data.isSetTimestampStats() ? data.getTimestampStats().getHistogram() : null;
  }

  /** From Hive 4.1 on, the iterator is declared as another type, and calls a value a quantile. */
  @Override
  public void forEachItem(byte[] sketch, ObjLongConsumer<Float> action) {
    Method value =
        Arrays.stream(KllFloatsSketchIterator.class.getMethods())
            .filter(method -> method.getName().matches("getValue|getQuantile"))
            .findFirst()
            .orElseThrow(NoSuchMethodError::new);
    try {
      KllFloatsSketchIterator item =
          (KllFloatsSketchIterator)
              KllFloatsSketch.class.getMethod("iterator").invoke(KllUtils.deserializeKll(sketch));
      while (item.next()) {
        action.accept((Float) value.invoke(item), item.getWeight());
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read a histogram", e);
    }
  }
}
