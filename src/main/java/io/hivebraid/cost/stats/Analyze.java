package io.hivebraid.cost.stats;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Table;

/** Writes the ANALYZE statement that would replace an assumption by a fact. */
final class Analyze {
  private Analyze() {}

  /**
   * The statement for some columns, or for the row count alone if there are none. It names the
   * leading partition values that all the given partitions have in common.
   */
  static String statement(
      Table table, List<Map<String, String>> partitions, Collection<String> columns) {
    StringBuilder sql = new StringBuilder("ANALYZE TABLE ");
    sql.append(name(table.getDbName())).append('.').append(name(table.getTableName()));
    if (!partitions.isEmpty()) {
      String separator = " PARTITION (";
      boolean common = true;
      for (FieldSchema key : table.getPartitionKeys()) {
        String value = partitions.get(0).get(key.getName());
        common &= partitions.stream().allMatch(spec -> value.equals(spec.get(key.getName())));
        sql.append(separator).append(name(key.getName())).append(common ? "=" + text(value) : "");
        separator = ", ";
      }
      sql.append(')');
    }
    sql.append(" COMPUTE STATISTICS");
    if (!columns.isEmpty()) {
      sql.append(" FOR COLUMNS ");
      sql.append(columns.stream().map(Analyze::name).collect(Collectors.joining(", ")));
    }
    return sql.append(';').toString();
  }

  private static String name(String identifier) {
    return '`' + identifier.replace("`", "``") + '`';
  }

  private static String text(String value) {
    return '\'' + value.replace("\\", "\\\\").replace("'", "\\'") + '\'';
  }
}
