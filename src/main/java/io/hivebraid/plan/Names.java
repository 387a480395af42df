package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFCoalesce;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIf;

/** Says things in the user's own table and column names, in place of Hive's internal ones. */
public final class Names {
  private static final int LONGEST_EXPRESSION = 60;

  /** Hive's alias for a computed column is its syntax tree, as in "(tok_function rank ...". */
  private static final Pattern FUNCTION_TREE = Pattern.compile("(?i)\\(tok_function\\w* (\\w+)");

  private static final Pattern COLUMN_TREE =
      Pattern.compile("(?i)\\((?:\\. \\(tok_table_or_col [^)]*\\)|tok_table_or_col) ([^()]+)\\)");

  private final Plan plan;

  public Names(Plan plan) {
    this.plan = plan;
  }

  /** An expression on an operator's output, cut short if it is long. */
  public String of(ExprNodeDesc expression, Operator<?> operator) {
    if (expression instanceof ExprNodeColumnDesc) {
      return name((ExprNodeColumnDesc) expression, operator);
    } else if (expression instanceof ExprNodeFieldDesc) {
      ExprNodeFieldDesc field = (ExprNodeFieldDesc) expression;
      return of(field.getDesc(), operator) + "." + field.getFieldName();
    }
    return StringUtils.abbreviate(
        expression instanceof ExprNodeGenericFuncDesc
            ? call((ExprNodeGenericFuncDesc) expression, operator)
            : expression.getExprString(),
        LONGEST_EXPRESSION);
  }

  public String of(List<ExprNodeDesc> expressions, Operator<?> operator) {
    return expressions.stream().map(each -> of(each, operator)).collect(Collectors.joining(", "));
  }

  /**
   * A stage by what it does to which aliases, such as "join of orders o with part (Reducer 2)". One
   * that reads only earlier results goes by its keys.
   */
  public String of(Stage stage) {
    String aliases = aliases(stage);
    return activity(stage)
        + (aliases.isEmpty() ? keys(stage) : aliases)
        + " ("
        + stage.stockVertex()
        + ")";
  }

  /** The same without its vertex, and always with its keys. */
  public String work(Stage stage) {
    return activity(stage) + aliases(stage) + keys(stage);
  }

  /** The table that a scan reads. */
  public static String table(Operator<?> scan) {
    TableScanDesc desc = ((TableScanOperator) scan).getConf();
    return desc == null || desc.getTableMetadata() == null
        ? "an intermediate result"
        : desc.getTableMetadata().getTableName();
  }

  /** Whether it is the aggregate that Hive adds to a write, for the table's column statistics. */
  public static boolean gathersStatistics(Stage stage) {
    return stage.root() instanceof GroupByOperator
        && Descs.aggregators(((GroupByOperator) stage.root()).getConf()).stream()
            .anyMatch(call -> call.getGenericUDAFName().startsWith("compute_bit_vector"));
  }

  private String call(ExprNodeGenericFuncDesc call, Operator<?> operator) {
    String[] arguments =
        call.getChildren().stream().map(each -> of(each, operator)).toArray(String[]::new);
    // The key of a full outer join, if both sides have one name for it. Calcite makes it an IF.
    if (call.getGenericUDF() instanceof GenericUDFCoalesce
            && Arrays.stream(arguments).distinct().count() == 1
        || call.getGenericUDF() instanceof GenericUDFIf && arguments[1].equals(arguments[2])) {
      return arguments[arguments.length - 1];
    }
    return arguments.length == 1 && FunctionRegistry.isOpCast(call)
        ? "CAST(" + arguments[0] + " AS " + call.getTypeString().toUpperCase(Locale.ROOT) + ")"
        : call.getGenericUDF().getDisplayString(arguments);
  }

  private String activity(Stage stage) {
    if (stage.isScan()) {
      return "scan";
    } else if (stage.root() instanceof CommonJoinOperator) {
      return "join";
    } else if (stage.root() instanceof GroupByOperator) {
      return gathersStatistics(stage) ? "column statistics" : "aggregate";
    } else if (stage.operators().stream().anyMatch(PTFOperator.class::isInstance)) {
      return "window";
    } else if (stage.operators().stream().anyMatch(Operators::writesSortedPartitions)) {
      return "partitioned write";
    } else if (stage.operators().stream().anyMatch(Operators::needsSortedRows)) {
      return "aggregate";
    } else if (!plan.asksForOrder()) {
      return stage.writesFiles() ? "write" : "forwarding";
    }
    return stage.inputs().stream().anyMatch(Names::sorts) ? "sort" : "distribution";
  }

  private static boolean sorts(Shuffle input) {
    return input.hasFields() && !Descs.keyCols(input.desc()).isEmpty();
  }

  /** The tables that the stage reads with no other shuffle between, after a preposition. */
  private static String aliases(Stage stage) {
    if (stage.isScan()) {
      return stage.root() instanceof TableScanOperator ? " of " + alias(stage.root()) : "";
    }
    Map<Integer, Set<String>> ports = new TreeMap<>();
    for (Shuffle input : stage.inputs()) {
      if (Operators.readsTable(input.from().root())) {
        ports
            .computeIfAbsent(input.port(), port -> new LinkedHashSet<>())
            .add(alias(input.from().root()));
      }
    }
    List<String> sides =
        ports.values().stream().map(each -> String.join(" + ", each)).collect(Collectors.toList());
    if (sides.isEmpty()) {
      return "";
    } else if (stage.inputs().stream().anyMatch(input -> !ports.containsKey(input.port()))) {
      return " with " + String.join(", ", sides);
    } else if (sides.size() == 1) {
      return " of " + sides.get(0);
    }
    String others = String.join(", ", sides.subList(1, sides.size()));
    return " of " + sides.get(0) + " with " + (others.equals(sides.get(0)) ? "itself" : others);
  }

  /** As in "orders o". A scan that Hive shares keeps one reader's alias, which would mislead. */
  private static String alias(Operator<?> scan) {
    TableScanDesc desc = ((TableScanOperator) scan).getConf();
    String alias = desc == null ? null : desc.getAlias();
    return alias == null
            || !Operators.readsTable(scan)
            || alias.equalsIgnoreCase(table(scan))
            || Operators.tree(scan).stream().anyMatch(each -> each.getNumChild() > 1)
        ? table(scan)
        : table(scan) + " " + alias;
  }

  private String keys(Stage stage) {
    Shuffle input = stage.inputs().stream().filter(Shuffle::hasFields).findFirst().orElse(null);
    if (input == null) {
      return "";
    }
    List<ExprNodeDesc> keys = Descs.partitionCols(input.desc());
    if ((keys == null || keys.isEmpty()) && !(stage.root() instanceof GroupByOperator)) {
      keys = Descs.keyCols(input.desc());
    } else if (keys != null
        && !keys.stream().allMatch(Expressions::isRepeatable)
        && stage.root() instanceof GroupByOperator) {
      keys = Descs.keyCols(input.desc());
    }
    if (keys == null || keys.isEmpty()) {
      return stage.root() instanceof GroupByOperator ? " of all rows" : "";
    }
    return (stage.root() instanceof CommonJoinOperator ? " on " : " by ")
        + of(keys, input.source());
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
    if (input != null && Lineage.above(operator) != null) {
      return of(input, Lineage.above(operator));
    }
    return operator instanceof MapJoinOperator
        ? joinedName(column, operator, stage)
        : ownName(column, operator);
  }

  private String receivedName(ExprNodeColumnDesc column, Stage stage) {
    Operator<?> root = stage.root();
    return root.getConf() instanceof JoinDesc
        ? joinedName(column, root, stage)
        : sentName(Lineage.through(column, root), stage.inputs(0))
            .orElseGet(() -> ownName(column, root));
  }

  private String joinedName(ExprNodeColumnDesc column, Operator<?> operator, Stage stage) {
    JoinDesc join = (JoinDesc) operator.getConf();
    int index = join.getOutputColumnNames().indexOf(column.getColumn());
    for (Byte tag : join.getTagOrder()) {
      List<ExprNodeDesc> values = join.getExprs().get(tag);
      if (index >= 0 && index < values.size()) {
        Optional<String> name =
            operator == stage.root()
                ? sentName(values.get(index), stage.inputs(tag))
                : mapJoinName(values.get(index), operator, tag);
        return name.orElseGet(() -> ownName(column, operator));
      }
      index -= values.size();
    }
    return ownName(column, operator);
  }

  private Optional<String> sentName(ExprNodeDesc received, List<Shuffle> inputs) {
    try {
      return received == null || inputs.isEmpty()
          ? Optional.empty()
          : Optional.of(of(inputs.get(0).resolve(received), inputs.get(0).source()));
    } catch (Declined unknownColumn) {
      return Optional.empty();
    }
  }

  /** A map join's values are on its big table's rows, or on those that enter a broadcast. */
  private Optional<String> mapJoinName(ExprNodeDesc value, Operator<?> join, int port) {
    Optional<Operator<?>> source =
        port == ((MapJoinDesc) join.getConf()).getPosBigTable()
            ? Optional.ofNullable(Lineage.above(join))
            : plan.sideEdges().stream()
                .filter(edge -> edge.target() == join && edge.port() == port)
                .filter(edge -> edge.source() != null)
                .findFirst()
                .map(edge -> Operators.parent(edge.source()));
    return source.map(operator -> of(value, operator));
  }

  private String ownName(ExprNodeColumnDesc column, Operator<?> operator) {
    if (operator instanceof GroupByOperator) {
      GroupByDesc group = ((GroupByOperator) operator).getConf();
      int call =
          Descs.outputNames(group).indexOf(column.getColumn())
              - Aggregations.outputKeys(group).size();
      if (call >= 0) {
        return Descs.aggregators(group).get(call).getGenericUDAFName() + "(...)";
      }
      int key = Descs.outputNames(group).indexOf(column.getColumn());
      if (key >= 0 && group.isGroupingSetsPresent() && Lineage.above(operator) != null) {
        return key == group.getGroupingSetPosition()
            ? "GROUPING__ID"
            : of(Descs.keys(group).get(key), Lineage.above(operator));
      }
    }
    ColumnInfo info =
        operator.getSchema() == null
            ? null
            : operator.getSchema().getColumnInfo(column.getColumn());
    return info == null || info.getAlias() == null ? column.getColumn() : plain(info.getAlias());
  }

  private static String plain(String alias) {
    Matcher function = FUNCTION_TREE.matcher(alias);
    Matcher column = COLUMN_TREE.matcher(alias);
    if (function.lookingAt()) {
      return function.group(1) + "(...)";
    } else if (column.matches()) {
      return column.group(1);
    }
    return alias.contains("(tok_") ? "an expression" : alias;
  }
}
