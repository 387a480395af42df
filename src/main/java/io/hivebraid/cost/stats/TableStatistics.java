package io.hivebraid.cost.stats;

import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.stats.ColumnMerge.Coverage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** The statistics of a table, or of the partitions of it that a scan reads. */
public final class TableStatistics {
  /** By how much ORC and Parquet usually shrink their rows. */
  private static final double COLUMNAR_COMPRESSION = 5;

  /** An old row count is kept while the files suggest no more than this factor of change. */
  private static final double PLAUSIBLE = 3;

  private final Catalog catalog;
  private final Table table;
  private final List<Map<String, String>> partitions;
  private final List<Piece> sample;

  /** The partitions whose column statistics stand for all: the sample, or else its siblings. */
  private final List<Piece> witnesses;

  private final boolean sampled;
  private final double bytesPerRow;
  private final double rows;
  private final double fileBytes;
  private final Map<String, ColumnEstimate> columns = new HashMap<>();
  private final Set<String> unanalyzed = new TreeSet<>();

  TableStatistics(Catalog catalog, Table table, List<Map<String, String>> partitions)
      throws HiveException, IOException {
    this.catalog = catalog;
    this.table = table;
    this.partitions = partitions;
    sample = catalog.sample(table, partitions);
    sampled = partitions.size() > sample.size();
    boolean fresh = !sample.isEmpty() && sample.stream().noneMatch(TableStatistics::isAnalyzed);
    witnesses = fresh && table.isPartitioned() ? catalog.siblings(table) : sample;
    bytesPerRow = bytesPerRow();
    double scale = sampled ? partitions.size() / Math.max(1.0, sample.size()) : 1;
    rows = scale * sample.stream().mapToDouble(this::rowsOf).sum();
    fileBytes = scale * sample.stream().mapToDouble(piece -> piece.fileBytes).sum();
  }

  /** The size of the files, with all their columns. */
  public double fileBytes() {
    return fileBytes;
  }

  public double fileBytesPerRow() {
    return bytesPerRow;
  }

  /** Whether a scan reads only the columns that it needs. */
  public boolean isColumnar() {
    String format = String.valueOf(table.getSd().getInputFormat()).toLowerCase(Locale.ROOT);
    return format.contains("orc") || format.contains("parquet") || format.contains("iceberg");
  }

  /** The rows, with the given columns, which may be partition columns or virtual ones. */
  public RowsEstimate estimate(Map<String, TypeInfo> needed) {
    List<String> stored = new ArrayList<>();
    for (FieldSchema column : table.getCols()) {
      if (needed.containsKey(column.getName()) && !columns.containsKey(column.getName())) {
        stored.add(column.getName());
      }
    }
    if (!stored.isEmpty()) {
      fetch(stored, needed);
    }
    Map<String, ColumnEstimate> estimates = new LinkedHashMap<>();
    needed.forEach(
        (name, type) ->
            estimates.put(name, columns.computeIfAbsent(name, key -> unstored(name, type))));
    return RowsEstimate.of(rows, estimates);
  }

  /** What had to be assumed so far, and the statement that would make that unnecessary. */
  Optional<String> assumption() {
    List<String> notes = new ArrayList<>();
    if (sample.stream().anyMatch(piece -> !piece.counted)) {
      boolean bySiblings = witnesses.stream().anyMatch(TableStatistics::isAnalyzed);
      notes.add(
          "no current row count, so it is estimated from file sizes"
              + (bySiblings ? " and other partitions" : ""));
    }
    if (!unanalyzed.isEmpty()) {
      notes.add(
          "no current statistics for "
              + String.join(", ", unanalyzed)
              + (hasGuesses()
                  ? ", so distinct counts are guessed"
                  : ", so those of older rows are used"));
    }
    if (notes.isEmpty() || Catalog.isInternal(table)) {
      return Optional.empty();
    }
    return Optional.of(
        table.getFullyQualifiedName()
            + " has "
            + String.join(", and ", notes)
            + ". Run: "
            + analyzeStatement());
  }

  String analyzeStatement() {
    return Analyze.statement(table, partitions, unanalyzed);
  }

  private boolean hasGuesses() {
    return unanalyzed.stream().anyMatch(name -> columns.get(name).isGuessed());
  }

  private void fetch(List<String> names, Map<String, TypeInfo> types) {
    Map<String, List<StoredColumn>> found = new HashMap<>();
    catalog
        .columns(table, witnesses, names)
        .forEach(
            (piece, statistics) -> {
              for (ColumnStatisticsObj column : statistics) {
                found
                    .computeIfAbsent(column.getColName(), name -> new ArrayList<>())
                    .add(new StoredColumn(column.getStatsData(), analyzedRows(piece)));
              }
            });
    List<Piece> filled = sample.stream().filter(p -> !p.isEmpty()).collect(Collectors.toList());
    for (String name : names) {
      List<StoredColumn> parts = found.getOrDefault(name, Collections.emptyList());
      boolean current =
          parts.size() >= filled.size()
              && (table.isNonNative() || filled.stream().allMatch(p -> p.hasCurrent(name)));
      Coverage coverage = !current ? Coverage.OUTDATED : sampled ? Coverage.SAMPLE : Coverage.ALL;
      columns.put(name, new ColumnMerge(parts, types.get(name), rows, coverage).estimate());
      if (!current && Types.isAnalyzable(types.get(name))) {
        unanalyzed.add(name);
      }
    }
  }

  private ColumnEstimate unstored(String name, TypeInfo type) {
    if (!table.isPartitionKey(name)) {
      return ColumnMerge.guess(type, rows, Types.width(type));
    }
    long values = partitions.stream().map(spec -> spec.get(name)).distinct().count();
    return ColumnEstimate.of(values, 0, Types.width(type));
  }

  private static boolean isAnalyzed(Piece piece) {
    return piece.counted && !piece.isEmpty();
  }

  private double analyzedRows(Piece piece) {
    return piece.recordedRows > 0 ? piece.recordedRows : rowsOf(piece);
  }

  private double rowsOf(Piece piece) {
    double bySize = piece.fileBytes / bytesPerRow;
    boolean plausible = piece.recordedRows * PLAUSIBLE > bySize;
    return piece.counted || plausible ? piece.recordedRows : bySize;
  }

  private double bytesPerRow() {
    Collection<Piece> analyzed =
        witnesses.stream().filter(TableStatistics::isAnalyzed).collect(Collectors.toList());
    double bytes = analyzed.stream().mapToDouble(piece -> piece.fileBytes).sum();
    if (bytes > 0) {
      return bytes / analyzed.stream().mapToDouble(piece -> piece.recordedRows).sum();
    }
    double width = 1;
    for (FieldSchema column : table.getCols()) {
      width += Types.width(TypeInfoUtils.getTypeInfoFromTypeString(column.getType()));
    }
    return isColumnar() ? width / COLUMNAR_COMPRESSION : width;
  }
}
