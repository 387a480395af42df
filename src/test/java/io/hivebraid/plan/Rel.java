package io.hivebraid.plan;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.ptf.OrderDef;
import org.apache.hadoop.hive.ql.plan.ptf.OrderExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.PTFQueryInputDef;
import org.apache.hadoop.hive.ql.plan.ptf.PartitionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMkCollectionEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** The output of one operator of a {@link PlanBuilder}. Columns keep their names throughout. */
public final class Rel {
  final Operator<?> operator;
  private final PlanBuilder plan;
  private final Map<String, TypeInfo> columns;

  Rel(PlanBuilder plan, OperatorDesc desc, Map<String, TypeInfo> columns) {
    this.plan = plan;
    this.columns = columns;
    List<ColumnInfo> schema = new ArrayList<>();
    columns.forEach((name, type) -> schema.add(new ColumnInfo(name, type, "", false)));
    operator = OperatorFactory.get(plan.context, desc, new RowSchema(schema));
  }

  public ExprNodeDesc column(String name) {
    return Expressions.column(name, Objects.requireNonNull(columns.get(name), name));
  }

  /** A call whose arguments are names of columns, expressions or constants. */
  public ExprNodeDesc call(GenericUDF function, Object... arguments) {
    List<ExprNodeDesc> values = new ArrayList<>();
    for (Object each : arguments) {
      values.add(
          each instanceof String name
              ? column(name)
              : each instanceof ExprNodeDesc value ? value : new ExprNodeConstantDesc(each));
    }
    try {
      return ExprNodeGenericFuncDesc.newInstance(function, values);
    } catch (UDFArgumentException e) {
      throw new IllegalArgumentException(e);
    }
  }

  public Rel filter(ExprNodeDesc predicate) {
    return child(new FilterDesc(predicate, false), columns);
  }

  /** Each item is a column's name, or "old AS new". */
  public Rel select(String... items) {
    Map<String, ExprNodeDesc> values = new LinkedHashMap<>();
    for (String item : items) {
      String[] names = item.split(" AS ");
      values.put(names[names.length - 1], column(names[0]));
    }
    return select(values);
  }

  public Rel select(Map<String, ExprNodeDesc> values) {
    return child(selectDesc(values), types(values));
  }

  /** A shuffle join of one of {@link JoinDesc}'s types. */
  public Rel join(int type, Rel right, String key, String rightKey) {
    Rel[] sinks = {shuffle(1, List.of(key)), right.shuffle(1, List.of(rightKey))};
    JoinDesc join = new JoinDesc();
    Map<String, TypeInfo> output =
        describe(join, type, received(List.of(key)), right.received(List.of(rightKey)));
    return plan.reducer(join, output, sinks);
  }

  public Rel join(Rel right, String key, String rightKey) {
    return join(JoinDesc.INNER_JOIN, right, key, rightKey);
  }

  /** An inner join whose hash table takes the given bytes. */
  public Rel mapJoin(Rel small, String key, String smallKey, long bytes) {
    MapJoinDesc join = new MapJoinDesc();
    join.setKeys(Map.of((byte) 0, List.of(column(key)), (byte) 1, List.of(small.column(smallKey))));
    join.setInMemoryDataSize(bytes);
    Rel joined = child(join, describe(join, JoinDesc.INNER_JOIN, own(), small.own()));
    plan.broadcast(small.shuffle(1, List.of(smallKey)), joined);
    return joined;
  }

  /** Hive's two phases. A call such as "sum x" gives the column sum_x. */
  public Rel groupBy(List<String> keys, String... calls) {
    Map<String, TypeInfo> output = new LinkedHashMap<>();
    keys.forEach(key -> output.put(key, columns.get(key)));
    for (String call : calls) {
      TypeInfo argument = columns.get(call.split(" ")[1]);
      output.put(
          call.replace(' ', '_'),
          call.startsWith("count") ? TypeInfoFactory.longTypeInfo : argument);
    }
    Rel partial = child(aggregate(GroupByDesc.Mode.HASH, keys, calls, own(), output), output);
    GroupByDesc last =
        aggregate(GroupByDesc.Mode.MERGEPARTIAL, keys, calls, partial.received(keys), output);
    return plan.reducer(last, output, partial.shuffle(keys.size(), keys));
  }

  /** Adds the column "place", from a window function without arguments. */
  public Rel window(GenericUDAFEvaluator function, List<String> partition, String order) {
    List<String> keys = new ArrayList<>(partition);
    keys.add(order);
    Rel sorted = plan.reducer(selectDesc(received(keys)), columns, shuffle(partition.size(), keys));
    WindowTableFunctionDef window = new WindowTableFunctionDef();
    window.setInput(new PTFQueryInputDef());
    window.setPartition(new PartitionDef());
    window.setOrder(new OrderDef());
    for (String key : keys) {
      OrderExpressionDef value = new OrderExpressionDef();
      value.setExprNode(column(key));
      if (key.equals(order)) {
        window.getOrder().addExpression(value);
      } else {
        window.getPartition().addExpression(value);
      }
    }
    WindowFunctionDef call = new WindowFunctionDef();
    call.setWFnEval(function);
    call.setAlias("place");
    window.setWindowFunctions(List.of(call));
    PTFDesc desc = new PTFDesc();
    desc.setFuncDef(window);
    Map<String, TypeInfo> output =
        new LinkedHashMap<>(Map.of("place", TypeInfoFactory.intTypeInfo));
    output.putAll(columns);
    return sorted.child(desc, output);
  }

  /** A SORT BY, whose shuffle has no key to route by. */
  public Rel sortBy(String key) {
    return plan.reducer(selectDesc(received(List.of(key))), columns, shuffle(0, List.of(key)));
  }

  /** An ORDER BY with a LIMIT. */
  public Rel top(int rows, String key) {
    Rel sink = shuffle(0, List.of(key));
    ((ReduceSinkDesc) sink.operator.getConf()).setTopN(rows);
    return plan.reducer(selectDesc(received(List.of(key))), columns, sink);
  }

  public Rel limit(int offset, int rows) {
    return child(new LimitDesc(offset, rows), columns);
  }

  /** Says that Hive has folded a later sort into each shuffle so far made from this output. */
  public void foldSorts() {
    Operators.tree(operator).stream()
        .filter(ReduceSinkOperator.class::isInstance)
        .forEach(sink -> ((ReduceSinkOperator) sink).getConf().setDeduplicated(true));
  }

  /** Ends in the query's result. */
  public void output() {
    child(new FileSinkDesc(), columns);
  }

  /** Ends in a table's files. */
  public void insert() {
    FileSinkDesc sink = new FileSinkDesc();
    try {
      FieldUtils.writeField(sink, "destPath", new Path("/table"), true);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
    child(sink, columns);
  }

  private Rel child(OperatorDesc desc, Map<String, TypeInfo> output) {
    Rel child = new Rel(plan, desc, output);
    operator.getChildOperators().add(child.operator);
    child.operator.getParentOperators().add(operator);
    return child;
  }

  private Rel shuffle(int routingKeys, List<String> keys) {
    List<String> values = columns.keySet().stream().filter(name -> !keys.contains(name)).toList();
    ReduceSinkDesc sink = new ReduceSinkDesc();
    sink.setKeyCols(keys.stream().map(this::column).toList());
    sink.setPartitionCols(sink.getKeyCols().subList(0, routingKeys));
    sink.setValueCols(values.stream().map(this::column).toList());
    sink.setOutputKeyColumnNames(new ArrayList<>(keys));
    sink.setOutputValueColumnNames(new ArrayList<>(values));
    sink.setKeySerializeInfo(
        PlanUtils.getReduceKeyTableDesc(
            List.of(), "+".repeat(keys.size()), "a".repeat(keys.size())));
    return child(sink, columns);
  }

  private Map<String, ExprNodeDesc> own() {
    Map<String, ExprNodeDesc> values = new LinkedHashMap<>();
    columns.keySet().forEach(name -> values.put(name, column(name)));
    return values;
  }

  /** The columns as a reducer knows them. */
  private Map<String, ExprNodeDesc> received(List<String> keys) {
    Map<String, ExprNodeDesc> values = own();
    values.replaceAll(
        (name, value) ->
            Expressions.column(
                (keys.contains(name) ? "KEY." : "VALUE.") + name, value.getTypeInfo()));
    return values;
  }

  private static Map<String, TypeInfo> describe(
      JoinDesc join, int type, Map<String, ExprNodeDesc> left, Map<String, ExprNodeDesc> right) {
    Map<String, TypeInfo> output = types(left);
    output.putAll(types(right));
    join.setConds(new JoinCondDesc[] {new JoinCondDesc(0, 1, type)});
    join.setTagOrder(new Byte[] {0, 1});
    join.setExprs(
        Map.of((byte) 0, List.copyOf(left.values()), (byte) 1, List.copyOf(right.values())));
    join.setFilters(Map.of());
    join.setOutputColumnNames(List.copyOf(output.keySet()));
    return output;
  }

  private static GroupByDesc aggregate(
      GroupByDesc.Mode mode,
      List<String> keys,
      String[] calls,
      Map<String, ExprNodeDesc> input,
      Map<String, TypeInfo> output) {
    boolean isPartial = mode == GroupByDesc.Mode.HASH;
    GroupByDesc group = new GroupByDesc();
    group.setMode(mode);
    group.setGroupingSetPosition(-1);
    group.setKeys(keys.stream().map(input::get).toList());
    group.setOutputColumnNames(List.copyOf(output.keySet()));
    group.setAggregators(new ArrayList<>());
    for (String call : calls) {
      String[] words = call.split(" ");
      group
          .getAggregators()
          .add(
              new AggregationDesc(
                  words[0],
                  evaluator(words[0]),
                  List.of(input.get(isPartial ? words[1] : call.replace(' ', '_'))),
                  false,
                  isPartial
                      ? GenericUDAFEvaluator.Mode.PARTIAL1
                      : GenericUDAFEvaluator.Mode.FINAL));
    }
    return group;
  }

  private static GenericUDAFEvaluator evaluator(String function) {
    return switch (function) {
      case "sum" -> new GenericUDAFSum.GenericUDAFSumLong();
      case "count" -> new GenericUDAFCount.GenericUDAFCountEvaluator();
      case "max" -> new GenericUDAFMax.GenericUDAFMaxEvaluator();
      case "collect" -> new GenericUDAFMkCollectionEvaluator();
      default -> throw new IllegalArgumentException(function);
    };
  }

  private static SelectDesc selectDesc(Map<String, ExprNodeDesc> values) {
    return new SelectDesc(List.copyOf(values.values()), List.copyOf(values.keySet()));
  }

  private static Map<String, TypeInfo> types(Map<String, ExprNodeDesc> values) {
    return new LinkedHashMap<>(Maps.transformValues(values, ExprNodeDesc::getTypeInfo));
  }
}
