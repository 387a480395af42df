package io.hivebraid.cost.estimate;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.HiveVars;
import io.hivebraid.compat.TopNKey;
import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.stats.Catalog;
import io.hivebraid.cost.stats.TableStatistics;
import io.hivebraid.cost.stats.Types;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Estimates the output of any operator of a plan, when first asked. It reads the metastore's
 * statistics and never Hive's own operator statistics, which MapReduce has only under EXPLAIN.
 */
public final class Estimator {
  /** The rows that a table function is taken to make of one. */
  private static final double TABLE_FUNCTION_ROWS = 4;

  /** The bytes of a table's files that one map task reads. */
  private static final double SPLIT_BYTES = 256 << 20;

  private final Plan plan;
  private final HiveConf conf;

  private final Scans scans;
  private final RuntimeFilters runtimeFilters;
  private final Predicates predicates;
  private final Map<Operator<?>, RowsEstimate> outputs = new IdentityHashMap<>();
  private final Map<Operator<?>, Joins> joins = new IdentityHashMap<>();
  private final Map<Shuffle, RowsEstimate> shuffled = new IdentityHashMap<>();

  public Estimator(Plan plan, HiveConf conf, Catalog catalog) {

    this.plan = plan;
    this.conf = conf;

    scans = new Scans(plan, catalog);
    runtimeFilters = new RuntimeFilters(plan, this::output);
    predicates = new Predicates(runtimeFilters::bloomKeys);
  }

  /** An aggregate's output if each key that no statistics describe has only a few values. */
  public RowsEstimate outputWithGuessesAtMost(GroupByOperator group, double values) {
    return Aggregates.output(group, input(group), tasks(plan.stageOf(group)), values);
  }

  /** The rows that an operator gives to its children, under its own column names. */
  public RowsEstimate output(Operator<?> operator) {
    RowsEstimate rows = outputs.get(operator);
    if (rows == null) {
      rows = estimate(operator);
      outputs.put(operator, rows);
    }
    return rows;
  }

  /** Some expressions on an operator's output, as columns named "0", "1" and so on. */
  public RowsEstimate output(Operator<?> operator, List<ExprNodeDesc> columns) {
    return Projections.select(output(operator), columns);
  }

  /** The rows that stream into an operator; for a join, those of its big table. */
  public RowsEstimate input(Operator<?> operator) {
    Stage stage = plan.stageOf(operator);
    int port = operator.getConf() instanceof MapJoinDesc ? bigTable(operator) : 0;
    if (stage != null && stage.root() == operator && !stage.inputs(port).isEmpty()) {
      return union(stage.inputs(port).stream().map(this::shuffled).toArray(RowsEstimate[]::new));
    }
    List<Operator<?>> parents = Operators.parents(operator);
    return parents.isEmpty()
        ? Scans.unknown(operator)
        : union(parents.stream().map(this::output).toArray(RowsEstimate[]::new));
  }

  /** The rows that a shuffle delivers, under the names that its receiver knows them by. */
  public RowsEstimate shuffled(Shuffle shuffle) {
    RowsEstimate rows = shuffled.get(shuffle);
    if (rows == null) {
      rows = output(shuffle.source());
      if (shuffle.hasFields()) {
        Map<String, ExprNodeDesc> fields = shuffle.fields();
        rows =
            Projections.select(
                TopN.shuffled(rows, shuffle.desc(), tasks(shuffle.from())),
                new ArrayList<>(fields.keySet()),
                new ArrayList<>(fields.values()));
      }
      shuffled.put(shuffle, rows);
    }
    return rows;
  }

  /** The pairs of rows with equal keys that a join looks at. */
  public double pairs(Operator<?> join) {
    output(join);
    return joins.get(join).pairs();
  }

  /** The rows that a condition keeps. */
  public RowsEstimate filter(RowsEstimate rows, ExprNodeDesc condition) {
    return predicates.filter(rows, condition);
  }

  /** The statistics of what a scan reads; null if the operator reads no table. */
  public TableStatistics table(Operator<?> operator) {
    return Operators.readsTable(operator) ? scans.statistics((TableScanOperator) operator) : null;
  }

  /** The number of tasks that Hive runs a stage in. */
  public double tasks(Stage stage) {
    if (stage == null) {
      return 1;
    } else if (stage.tasks() > 0) {
      return stage.tasks();
    } else if (stage.isScan()) {
      TableStatistics table = table(stage.root());
      double bytes = table == null ? output(stage.root()).bytes() : table.fileBytes();
      return Math.max(1, Math.ceil(bytes / SPLIT_BYTES));
    } else if (conf.getIntVar(HiveVars.HADOOP_NUM_REDUCERS) > 0) {
      return conf.getIntVar(HiveVars.HADOOP_NUM_REDUCERS);
    }
    double bytes = stage.inputs().stream().mapToDouble(input -> shuffled(input).bytes()).sum();
    double wanted = Math.ceil(bytes / conf.getLongVar(HiveVars.BYTES_PER_REDUCER));
    return Math.max(1, Math.min(wanted, conf.getIntVar(HiveVars.MAX_REDUCERS)));
  }

  private RowsEstimate estimate(Operator<?> operator) {
    OperatorDesc desc = operator.getConf();
    if (operator instanceof TableScanOperator) {
      return scan((TableScanOperator) operator);
    } else if (operator instanceof CommonJoinOperator) {
      return join(operator);
    } else if (operator instanceof LateralViewJoinOperator) {
      return lateralView((LateralViewJoinOperator) operator);
    }
    RowsEstimate input = input(operator);
    if (desc instanceof FilterDesc) {
      return predicates.filter(input, ((FilterDesc) desc).getPredicate());
    } else if (desc instanceof SelectDesc && !((SelectDesc) desc).isSelStarNoCompute()) {
      SelectDesc select = (SelectDesc) desc;
      return Projections.select(input, select.getOutputColumnNames(), select.getColList());
    } else if (operator instanceof GroupByOperator) {
      return outputWithGuessesAtMost((GroupByOperator) operator, Double.POSITIVE_INFINITY);
    } else if (TopNKey.is(operator)) {
      return TopN.filtered(input, new TopNKey(operator), tasks(plan.stageOf(operator)));
    } else if (desc instanceof LimitDesc) {
      double most = ((LimitDesc) desc).getLimit() * tasks(plan.stageOf(operator));
      return most < 0 ? input : input.filter(most / input.rows());
    }
    return operator instanceof UDTFOperator ? input.repeat(TABLE_FUNCTION_ROWS) : input;
  }

  private RowsEstimate scan(TableScanOperator scan) {
    if (!Operators.readsTable(scan)) {
      return intermediate(scan);
    }
    return runtimeFilters.pruned(scan, scans.rows(scan));
  }

  /** What an earlier MapReduce job wrote for this one. */
  private RowsEstimate intermediate(TableScanOperator scan) {
    RowsEstimate[] written =
        plan.sideEdges().stream()
            .filter(edge -> edge.kind() == SideEdge.Kind.ORDERING && edge.target() == scan)
            .filter(edge -> edge.source() != null)
            .map(edge -> output(edge.source()))
            .toArray(RowsEstimate[]::new);
    return written.length == 0 ? input(scan) : union(written);
  }

  private RowsEstimate join(Operator<?> operator) {
    JoinDesc desc = (JoinDesc) operator.getConf();
    Joins join = new Joins(desc, predicates);
    for (int port = 0; port < desc.getTagOrder().length; port++) {
      addSide(join, operator, port);
    }
    joins.put(operator, join);
    return join.output();
  }

  private void addSide(Joins join, Operator<?> operator, int port) {
    Stage stage = plan.stageOf(operator);
    List<Shuffle> inputs =
        stage != null && stage.root() == operator ? stage.inputs(port) : Collections.emptyList();
    if (!inputs.isEmpty()) {
      RowsEstimate rows = union(inputs.stream().map(this::shuffled).toArray(RowsEstimate[]::new));
      Shuffle first = inputs.get(0);
      join.add(rows, first.hasFields() ? receivedKeys(first) : keys(operator, port));
      return;
    }
    RowsEstimate[] broadcast =
        plan.sideEdges().stream()
            .filter(edge -> edge.target() == operator && edge.port() == port)
            .map(edge -> output(edge.source()))
            .toArray(RowsEstimate[]::new);
    join.add(broadcast.length == 0 ? input(operator) : union(broadcast), keys(operator, port));
  }

  private static List<ExprNodeDesc> receivedKeys(Shuffle shuffle) {
    List<ExprNodeDesc> keys = new ArrayList<>();
    shuffle
        .fields()
        .forEach(
            (name, sent) -> {
              if (name.startsWith("KEY.")) {
                keys.add(Expressions.column(name, sent.getTypeInfo()));
              }
            });
    return keys;
  }

  private static List<ExprNodeDesc> keys(Operator<?> join, int port) {
    return ((MapJoinDesc) join.getConf()).getKeys().get((byte) port);
  }

  private static int bigTable(Operator<?> join) {
    return ((MapJoinDesc) join.getConf()).getPosBigTable();
  }

  /** The columns of the view's projection come first, by position, then the function's. */
  private RowsEstimate lateralView(LateralViewJoinOperator view) {
    RowsEstimate kept = output(view.getParentOperators().get(LateralViewJoinOperator.SELECT_TAG));
    List<String> names = Descs.outputNames(view.getConf());
    int count = Math.min(names.size(), kept.names().size());
    RowsEstimate rows =
        kept.project(kept.names().subList(0, count))
            .renameInOrder(names)
            .repeat(TABLE_FUNCTION_ROWS);
    Map<String, TypeInfo> types = Scans.schema(view);
    for (String name : names.subList(count, names.size())) {
      rows = rows.with(name, ColumnEstimate.guess(kept.rows(), Types.width(types.get(name))));
    }
    return rows;
  }

  private static RowsEstimate union(RowsEstimate... parts) {
    RowsEstimate all = parts[0];
    for (int i = 1; i < parts.length; i++) {
      all = all.union(parts[i]);
    }
    return all;
  }
}
