package io.hivebraid.plan;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/** Says things in the user's own table and column names, in place of Hive's internal ones. */
public final class Names {
  private final Plan plan;

  public Names(Plan plan) {
    this.plan = plan;
  }

  /** An expression on an operator's output. */
  public String of(ExprNodeDesc expression, Operator<?> operator) {
    ExprNodeDesc named =
        Expressions.substitute(
            expression, column -> Expressions.column(name(column, operator), column.getTypeInfo()));
    return (named == null ? expression : named).getExprString();
  }

  public String of(List<ExprNodeDesc> expressions, Operator<?> operator) {
    return expressions.stream().map(each -> of(each, operator)).collect(Collectors.joining(", "));
  }

  /** A stage by what it does and what it reads, such as "join of orders, lineitem (Reducer 2)". */
  public String of(Stage stage) {
    return work(stage) + " (" + stage.vertex() + ")";
  }

  /** The same without its vertex. */
  public String work(Stage stage) {
    Set<String> tables = new LinkedHashSet<>();
    addTables(stage, tables, new HashSet<>());
    return activity(stage) + " of " + String.join(", ", tables);
  }

  /** The table that a scan reads. */
  public static String table(Operator<?> scan) {
    TableScanDesc desc = ((TableScanOperator) scan).getConf();
    return desc == null || desc.getTableMetadata() == null
        ? "an intermediate result"
        : desc.getTableMetadata().getTableName();
  }

  private static String activity(Stage stage) {
    if (stage.isScan()) {
      return "scan";
    } else if (stage.root() instanceof CommonJoinOperator) {
      return "join";
    } else if (stage.operators().stream().anyMatch(PTFOperator.class::isInstance)) {
      return "window";
    } else if (stage.operators().stream().anyMatch(Operators::writesSortedPartitions)) {
      return "sort";
    }
    return stage.root() instanceof GroupByOperator
            || stage.operators().stream().anyMatch(Operators::needsSortedRows)
        ? "aggregate"
        : "sort";
  }

  private static void addTables(Stage stage, Set<String> tables, Set<Stage> seen) {
    if (seen.add(stage)) {
      if (stage.root() instanceof TableScanOperator) {
        tables.add(table(stage.root()));
      }
      stage.inputs().forEach(input -> addTables(input.from(), tables, seen));
    }
  }

  private String name(ExprNodeColumnDesc column, Operator<?> operator) {
    Stage stage = plan.stageOf(operator);
    if (stage == null || operator instanceof TableScanOperator) {
      return column.getColumn();
    }
    if (operator == stage.root()) {
      return receivedName(column, stage);
    }
    ExprNodeDesc input = Lineage.through(column, operator);
    return input == null || Lineage.above(operator) == null
        ? ownName(column, operator)
        : of(input, Lineage.above(operator));
  }

  private String receivedName(ExprNodeColumnDesc column, Stage stage) {
    Operator<?> root = stage.root();
    ExprNodeDesc received = Lineage.through(column, root);
    int port = 0;
    if (root.getConf() instanceof JoinDesc) {
      JoinDesc join = (JoinDesc) root.getConf();
      int index = join.getOutputColumnNames().indexOf(column.getColumn());
      received = null;
      for (Byte tag : join.getTagOrder()) {
        List<ExprNodeDesc> values = join.getExprs().get(tag);
        if (index >= 0 && index < values.size()) {
          received = values.get(index);
          port = tag;
        }
        index -= values.size();
      }
    }
    if (received == null || stage.inputs(port).isEmpty()) {
      return ownName(column, root);
    }
    Shuffle input = stage.inputs(port).get(0);
    try {
      return of(input.resolve(received), input.source());
    } catch (Declined unknownColumn) {
      return ownName(column, root);
    }
  }

  private static String ownName(ExprNodeColumnDesc column, Operator<?> operator) {
    if (operator instanceof GroupByOperator) {
      GroupByDesc group = ((GroupByOperator) operator).getConf();
      int call =
          group.getOutputColumnNames().indexOf(column.getColumn())
              - Aggregations.outputKeys(group).size();
      if (call >= 0) {
        return group.getAggregators().get(call).getGenericUDAFName() + "(...)";
      }
    }
    ColumnInfo info =
        operator.getSchema() == null
            ? null
            : operator.getSchema().getColumnInfo(column.getColumn());
    return info == null || info.getAlias() == null ? column.getColumn() : info.getAlias();
  }
}
