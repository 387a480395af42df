package io.hivebraid.cost.stats;

import io.hivebraid.compat.StatisticsShim;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.Table;

/** The size of one partition, or of a table that has none. */
final class Piece {
  /** The partition's name; null for a table. */
  final String name;

  /** The recorded number of rows, perhaps out of date; 0 if there is none. */
  final double recordedRows;

  final double fileBytes;

  /** Whether {@link #recordedRows} can be trusted. */
  final boolean counted;

  private final Map<String, String> parameters;

  private Piece(
      String name,
      Map<String, String> parameters,
      boolean current,
      boolean isExternal,
      Path path,
      Configuration conf)
      throws IOException {
    this.name = name;
    this.parameters = parameters;
    recordedRows = Math.max(0, NumberUtils.toLong(parameters.get(StatsSetupConst.ROW_COUNT)));
    long recordedBytes = NumberUtils.toLong(parameters.get(StatsSetupConst.TOTAL_SIZE));
    // Files may have been put into the directory behind the metastore's back.
    boolean trustsSize = path == null || recordedBytes > 0 && current && !isExternal;
    fileBytes = trustsSize ? recordedBytes : sizeOf(path, conf);
    boolean hasGrown = recordedBytes > 0 && fileBytes > 2.0 * recordedBytes;
    counted = recordedRows > 0 ? current && !hasGrown : fileBytes == 0 && path != null;
  }

  static Piece of(Table table, Configuration conf) throws IOException {
    Map<String, String> parameters = new HashMap<>(table.getParameters());
    Optional<Map<String, String>> own = StatisticsShim.CURRENT.sizesFromHandler(table);
    if (own.isPresent()) {
      parameters.putAll(own.get());
      return new Piece(null, parameters, true, true, null, conf);
    }
    boolean current = StatsSetupConst.areBasicStatsUptoDate(parameters);
    return new Piece(
        null,
        parameters,
        current,
        isExternal(table),
        table.isNonNative() ? null : table.getPath(),
        conf);
  }

  static Piece of(Partition partition, Configuration conf) throws IOException {
    Map<String, String> parameters = partition.getParameters();
    boolean current = StatsSetupConst.areBasicStatsUptoDate(parameters);
    return new Piece(
        partition.getName(),
        parameters,
        current,
        isExternal(partition.getTable()),
        partition.getDataLocation(),
        conf);
  }

  private static boolean isExternal(Table table) {
    return table.getTableType() == TableType.EXTERNAL_TABLE;
  }

  boolean isEmpty() {
    return counted && recordedRows == 0;
  }

  boolean hasCurrent(String column) {
    return StatsSetupConst.areColumnStatsUptoDate(parameters, column);
  }

  private static long sizeOf(Path path, Configuration conf) throws IOException {
    try {
      return path.getFileSystem(conf).getContentSummary(path).getLength();
    } catch (FileNotFoundException missing) {
      // Hive reads a missing directory as empty.
      return 0;
    }
  }
}
