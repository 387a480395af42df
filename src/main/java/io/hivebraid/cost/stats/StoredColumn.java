package io.hivebraid.cost.stats;

import io.hivebraid.compat.StatisticsShim;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.hadoop.hive.metastore.api.BooleanColumnStatsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.DateColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Decimal;
import org.apache.hadoop.hive.metastore.api.DecimalColumnStatsData;
import org.apache.hadoop.hive.metastore.api.DoubleColumnStatsData;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.StringColumnStatsData;

/**
 * The metastore's statistics for one column of one table or partition, in one form for all types.
 * What the metastore does not keep for a type is NaN.
 */
final class StoredColumn {
  /** The rows of the table or partition. */
  final double rows;

  double distinct = Double.NaN;
  double nulls;
  double width = Double.NaN;
  double min = Double.NaN;
  double max = Double.NaN;

  /** A serialized KLL sketch; null if there is none. */
  byte[] sketch;

  StoredColumn(ColumnStatisticsData data, double rows) {
    this.rows = rows;
    if (data.isSetLongStats()) {
      LongColumnStatsData stats = data.getLongStats();
      counts(stats.getNumDVs(), stats.getNumNulls());
      if (stats.isSetLowValue() && stats.isSetHighValue()) {
        range(stats.getLowValue(), stats.getHighValue());
      }
    } else if (data.isSetDoubleStats()) {
      DoubleColumnStatsData stats = data.getDoubleStats();
      counts(stats.getNumDVs(), stats.getNumNulls());
      if (stats.isSetLowValue() && stats.isSetHighValue()) {
        range(stats.getLowValue(), stats.getHighValue());
      }
    } else if (data.isSetDecimalStats()) {
      DecimalColumnStatsData stats = data.getDecimalStats();
      counts(stats.getNumDVs(), stats.getNumNulls());
      if (stats.isSetLowValue() && stats.isSetHighValue()) {
        range(number(stats.getLowValue()), number(stats.getHighValue()));
      }
    } else if (data.isSetDateStats()) {
      DateColumnStatsData stats = data.getDateStats();
      counts(stats.getNumDVs(), stats.getNumNulls());
      if (stats.isSetLowValue() && stats.isSetHighValue()) {
        range(stats.getLowValue().getDaysSinceEpoch(), stats.getHighValue().getDaysSinceEpoch());
      }
    } else if (data.isSetStringStats()) {
      StringColumnStatsData stats = data.getStringStats();
      counts(stats.getNumDVs(), stats.getNumNulls());
      width = stats.getAvgColLen();
    } else if (data.isSetBooleanStats()) {
      BooleanColumnStatsData stats = data.getBooleanStats();
      counts(stats.getNumTrues() > 0 && stats.getNumFalses() > 0 ? 2 : 1, stats.getNumNulls());
    } else if (data.isSetBinaryStats()) {
      nulls = data.getBinaryStats().getNumNulls();
      width = data.getBinaryStats().getAvgColLen();
    } else {
      StatisticsShim.CURRENT.readTimestamps(
          data,
          (values, nullRows, low, high) -> {
            counts(values, nullRows);
            range(low, high);
          });
    }
    byte[] stored = StatisticsShim.CURRENT.sketch(data);
    sketch = stored == null || stored.length == 0 ? null : stored;
  }

  boolean hasRange() {
    return !Double.isNaN(min);
  }

  private void counts(long values, long nullRows) {
    distinct = Math.max(1, values);
    nulls = Math.max(0, nullRows);
  }

  private void range(double low, double high) {
    if (low <= high && Double.isFinite(high - low)) {
      min = low;
      max = high;
    }
  }

  private static double number(Decimal decimal) {
    return new BigDecimal(new BigInteger(decimal.getUnscaled()), decimal.getScale()).doubleValue();
  }
}
