package io.hivebraid.cost.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.junit.jupiter.api.Test;

class AnalyzeTest {
  @Test
  void quotesNames() {
    assertThat(Analyze.statement(table("a`b"), List.of(), List.of("select", "x`; y")))
        .isEqualTo("ANALYZE TABLE `db`.`a``b` COMPUTE STATISTICS FOR COLUMNS `select`, `x``; y`;");
  }

  @Test
  void namesTheLeadingPartitionValuesInCommon() {
    Table table = table("t");
    table.setPartCols(
        List.of(new FieldSchema("shop", "string", ""), new FieldSchema("day", "int", "")));
    List<Map<String, String>> partitions =
        List.of(Map.of("shop", "o'b\\", "day", "1"), Map.of("shop", "o'b\\", "day", "2"));
    assertThat(Analyze.statement(table, partitions, List.of()))
        .isEqualTo(
            "ANALYZE TABLE `db`.`t` PARTITION (`shop`='o\\'b\\\\', `day`) COMPUTE STATISTICS;");
  }

  private static Table table(String name) {
    org.apache.hadoop.hive.metastore.api.Table stored =
        new org.apache.hadoop.hive.metastore.api.Table();
    stored.setDbName("db");
    stored.setTableName(name);
    return new Table(stored);
  }
}
