package io.hivebraid.cost.estimate;

import io.hivebraid.compat.Descs;
import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.stats.Catalog;
import io.hivebraid.cost.stats.TableStatistics;
import io.hivebraid.cost.stats.Types;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Finds the statistics of what a table scan reads. */
final class Scans {
  /** For rows whose source is unknown: enough that neither start-up nor any shuffle looks free. */
  private static final double UNKNOWN_ROWS = 1e6;

  private final Plan plan;
  private final Catalog catalog;

  Scans(Plan plan, Catalog catalog) {
    this.plan = plan;
    this.catalog = catalog;
  }

  static RowsEstimate unknown(Operator<?> operator) {
    Map<String, ColumnEstimate> columns = new LinkedHashMap<>();
    schema(operator)
        .forEach(
            (name, type) ->
                columns.put(name, ColumnEstimate.guess(UNKNOWN_ROWS, Types.width(type))));
    return RowsEstimate.of(UNKNOWN_ROWS, columns);
  }

  static Map<String, TypeInfo> schema(Operator<?> operator) {
    Map<String, TypeInfo> columns = new LinkedHashMap<>();
    if (operator.getSchema() != null) {
      for (ColumnInfo column : Descs.columns(operator.getSchema())) {
        columns.put(column.getInternalName(), column.getType());
      }
    }
    return columns;
  }

  TableStatistics statistics(TableScanOperator scan) {
    Table table = scan.getConf().getTableMetadata();
    return catalog.of(table, table.isPartitioned() ? partitions(scan) : new ArrayList<>());
  }

  /** All the rows that the scan may read, with the columns that the query uses. */
  RowsEstimate rows(TableScanOperator scan) {
    Map<String, TypeInfo> columns = schema(scan);
    Table table = scan.getConf().getTableMetadata();
    if (scan.getReferencedColumns() != null) {
      Set<String> used = new LinkedHashSet<>(scan.getReferencedColumns());
      // Hive's shared work adds to the needed columns, and not always to the referenced ones.
      used.addAll(scan.getNeededColumns());
      columns.keySet().removeIf(name -> !used.contains(name) && !table.isPartitionKey(name));
    }
    return statistics(scan).estimate(columns);
  }

  /** The partitions that are left after static pruning. */
  private List<Map<String, String>> partitions(TableScanOperator scan) {
    Set<Map<String, String>> specs = new LinkedHashSet<>();
    Stage stage = plan.stageOf(scan);
    if (stage != null && stage.work() instanceof MapWork) {
      for (PartitionDesc partition : Operators.directories(scan, (MapWork) stage.work()).values()) {
        if (partition.getPartSpec() != null && !partition.getPartSpec().isEmpty()) {
          specs.add(partition.getPartSpec());
        }
      }
    }
    return new ArrayList<>(specs);
  }
}
