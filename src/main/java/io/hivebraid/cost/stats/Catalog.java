package io.hivebraid.cost.stats;

import io.hivebraid.compat.Features;
import io.hivebraid.compat.StatisticsShim;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;

/**
 * The statistics of one query's tables, fetched when first needed and once. The number of metastore
 * calls, and their size, do not grow with the number of partitions.
 */
public final class Catalog {
  private static final int SAMPLED_PARTITIONS = 48;
  private static final short LISTED_SIBLINGS = 2000;

  private final HiveConf conf;
  private final Map<List<Object>, TableStatistics> tables = new LinkedHashMap<>();

  public Catalog(HiveConf conf) {
    this.conf = conf;
  }

  /** The statistics of the given partitions, or of the table if it is not partitioned. */
  public TableStatistics of(Table table, List<Map<String, String>> partitions) {
    List<Object> key =
        Arrays.asList(
            table.getFullyQualifiedName(),
            Features.metaTable(table),
            Features.version(table),
            partitions);
    if (!tables.containsKey(key)) {
      try {
        tables.put(key, new TableStatistics(this, table, partitions));
      } catch (HiveException | IOException e) {
        throw unreadable(table, e);
      }
    }
    return tables.get(key);
  }

  /** One note for each table whose statistics were missing or stale. */
  public List<String> assumptions() {
    List<String> notes = new ArrayList<>();
    tables.values().forEach(table -> table.assumption().ifPresent(notes::add));
    return notes.stream().distinct().sorted().collect(Collectors.toList());
  }

  /** The statement that analyzes the largest table whose statistics were missing or stale. */
  public Optional<String> remedy() {
    return tables.values().stream()
        .filter(table -> table.assumption().isPresent())
        .max(Comparator.comparingDouble(TableStatistics::fileBytes))
        .map(TableStatistics::analyzeStatement);
  }

  /** Whether Hive made the table for this query, so that the metastore does not know it. */
  static boolean isInternal(Table table) {
    return table.isMaterializedTable()
        || Features.metaTable(table) != null
        || SemanticAnalyzer.DUMMY_DATABASE.equals(table.getDbName());
  }

  List<Piece> sample(Table table, List<Map<String, String>> partitions)
      throws HiveException, IOException {
    if (!table.isPartitioned()) {
      return Collections.singletonList(Piece.of(table, conf));
    }
    List<String> names = new ArrayList<>();
    for (Map<String, String> spec : spread(partitions)) {
      try {
        names.add(Warehouse.makePartName(spec, false));
      } catch (MetaException e) {
        throw new HiveException(e);
      }
    }
    return pieces(table, names);
  }

  /** Some of all the table's partitions. */
  List<Piece> siblings(Table table) throws HiveException, IOException {
    return pieces(
        table,
        spread(hive().getPartitionNames(table.getDbName(), table.getTableName(), LISTED_SIBLINGS)));
  }

  Map<Piece, List<ColumnStatisticsObj>> columns(
      Table table, List<Piece> pieces, List<String> names) {
    Map<Piece, List<ColumnStatisticsObj>> found = new LinkedHashMap<>();
    if (pieces.isEmpty() || isInternal(table)) {
      return found;
    }

    try {
      if (table.isPartitioned()) {
        List<String> partitions = pieces.stream().map(p -> p.name).collect(Collectors.toList());
        Map<String, List<ColumnStatisticsObj>> stored =
            StatisticsShim.CURRENT.ofPartitions(hive(), table, partitions, names);
        pieces.forEach(piece -> found.put(piece, stored.get(piece.name)));
      } else {
        found.put(pieces.get(0), StatisticsShim.CURRENT.ofTable(hive(), table, names));
      }
    } catch (HiveException e) {
      throw unreadable(table, e);
    }
    found.entrySet().removeIf(entry -> entry.getValue() == null || entry.getKey().isEmpty());
    return found;
  }

  private List<Piece> pieces(Table table, List<String> names) throws HiveException, IOException {
    List<Piece> pieces = new ArrayList<>();
    if (!names.isEmpty()) {
      for (Partition partition : hive().getPartitionsByNames(table, names)) {
        pieces.add(Piece.of(partition, conf));
      }
    }
    return pieces;
  }

  /** Evenly spaced items, the first and the last among them. */
  private static <T> List<T> spread(List<T> all) {
    if (all.size() <= SAMPLED_PARTITIONS) {
      return all;
    }
    List<T> some = new ArrayList<>();
    for (long i = 0; i < SAMPLED_PARTITIONS; i++) {
      some.add(all.get((int) (i * (all.size() - 1) / (SAMPLED_PARTITIONS - 1))));
    }
    return some;
  }

  /** The session's own client, which knows its temporary tables. */
  private static Hive hive() throws HiveException {
    return Hive.get();
  }

  private static IllegalStateException unreadable(Table table, Exception cause) {
    return new IllegalStateException(
        "cannot read the statistics of " + table.getFullyQualifiedName() + ": " + cause, cause);
  }
}
