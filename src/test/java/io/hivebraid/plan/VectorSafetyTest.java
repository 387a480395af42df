package io.hivebraid.plan;

import static io.hivebraid.plan.Calls.call;
import static io.hivebraid.plan.Calls.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.UnionDesc;
import org.apache.hadoop.mapred.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Sessions.class)
class VectorSafetyTest {
  private final VectorSafety safety = VectorSafety.ofScans(new HiveConf());

  @Test
  void operatorIsNoSaferThanItsExpressions() {
    assertThat(isSafe(new FilterDesc(call("<", column("int"), column("bigint")), false))).isTrue();
    assertThat(isSafe(new FilterDesc(call("<", column("int"), column("float")), false))).isFalse();
    assertThat(isSafe(new FilterDesc(column("string"), false))).isFalse();
  }

  @Test
  void operatorsThatAreNotListedAreRefused() {
    assertThat(isSafe(new LimitDesc(1))).isTrue();
    assertThat(isSafe(new PTFDesc())).isFalse();
    assertThat(isSafe(new UnionDesc())).isFalse();
  }

  @Test
  void floatingPointNumbersAreNoKeys() {
    for (String type : List.of("string", "double")) {
      GroupByDesc group = new GroupByDesc();
      group.setKeys(new ArrayList<>(List.of(column(type))));
      group.setAggregators(new ArrayList<>());
      ReduceSinkDesc sink = new ReduceSinkDesc();
      sink.setPartitionCols(new ArrayList<>(List.of(column(type))));
      assertThat(List.of(isSafe(group), isSafe(sink))).containsOnly(type.equals("string"));
    }
  }

  @Test
  void scanMustBeOfOrcAndReadNoDecimalPartitionColumn() {
    Table table = new Table(new org.apache.hadoop.hive.metastore.api.Table());
    table.getTTable().setSd(new StorageDescriptor());
    table.getTTable().setParameters(new HashMap<>());
    table.setInputFormatClass(OrcInputFormat.class);
    table.setPartCols(
        List.of(new FieldSchema("rate", "decimal(4,2)", ""), new FieldSchema("day", "date", "")));
    TableScanDesc scan = new TableScanDesc("levy", table);
    scan.setReferencedColumns(List.of("rate"));
    assertThat(isSafe(scan)).isFalse();
    scan.setReferencedColumns(List.of("day"));
    assertThat(isSafe(scan)).isTrue();
    table.setInputFormatClass(TextInputFormat.class);
    assertThat(isSafe(scan)).isFalse();
  }

  private boolean isSafe(OperatorDesc desc) {
    Operator<?> operator = OperatorFactory.get(new CompilationOpContext(), desc);
    return safety.isSafe(operator);
  }
}
