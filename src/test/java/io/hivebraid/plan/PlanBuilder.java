package io.hivebraid.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Builds plans out of Hive's operators as its compiler would, with no running Hive. */
public final class PlanBuilder {
  private static final HiveConf DEFAULTS = new HiveConf();

  public final HiveConf conf = new HiveConf(DEFAULTS);

  /** The reducers that Hive plans for the stages made from now on. */
  public int reducers = 4;

  public boolean isVectorized;
  public boolean asksForOrder;

  final CompilationOpContext context = new CompilationOpContext();
  private final EngineTraits engine;
  private final Map<Operator<?>, Integer> roots = new LinkedHashMap<>();
  private final List<Edge> shuffles = new ArrayList<>();
  private final List<Edge> broadcasts = new ArrayList<>();

  private record Edge(Operator<?> sink, Operator<?> target, int port) {}

  public PlanBuilder(EngineTraits engine) {
    this.engine = engine;
  }

  /** An ORC table without column statistics. A column is BIGINT, unless a type follows its name. */
  public Rel scan(String name, long rows, String... columns) {
    Map<String, TypeInfo> types = new LinkedHashMap<>();
    Table table = new Table("default", name);
    for (String column : columns) {
      String[] parts = (column + " bigint").split(" ");
      types.put(parts[0], TypeInfoUtils.getTypeInfoFromTypeString(parts[1]));
      table.getSd().addToCols(new FieldSchema(parts[0], parts[1], ""));
    }
    // The metastore is never asked about such a table.
    table.setMaterializedTable(true);
    table.setInputFormatClass(OrcInputFormat.class);
    table.setProperty(StatsSetupConst.ROW_COUNT, String.valueOf(rows));
    table.setProperty(StatsSetupConst.TOTAL_SIZE, String.valueOf(rows * columns.length));
    StatsSetupConst.setBasicStatsState(table.getParameters(), StatsSetupConst.TRUE);
    Rel scan = new Rel(this, new TableScanDesc(name, new ArrayList<>(), table), types);
    roots.put(scan.operator, 0);
    return scan;
  }

  /** The root of a new stage, with one port for each sink. */
  Rel reducer(OperatorDesc desc, Map<String, TypeInfo> columns, Rel... sinks) {
    Rel root = new Rel(this, desc, columns);
    roots.put(root.operator, reducers);
    for (int port = 0; port < sinks.length; port++) {
      shuffles.add(new Edge(sinks[port].operator, root.operator, port));
    }
    return root;
  }

  void broadcast(Rel sink, Rel join) {
    broadcasts.add(new Edge(sink.operator, join.operator, 1));
  }

  public Plan build() {
    List<Operator<?>> all = new ArrayList<>();
    roots.keySet().forEach(root -> all.addAll(Operators.tree(root)));
    Plan plan = new Plan(engine, new Modes(conf, isVectorized ? all : List.of()), asksForOrder);
    Map<Operator<?>, String> vertices = new HashMap<>();
    roots.keySet().forEach(root -> vertices.put(root, "Vertex " + (vertices.size() + 1)));
    if (engine.tiesScansToReducers()) {
      shuffles.stream()
          .filter(edge -> roots.get(rootOf(edge.sink)) == 0)
          .forEach(edge -> vertices.put(rootOf(edge.sink), vertices.get(edge.target)));
    }
    for (Operator<?> root : TopologicalOrder.of(roots.keySet(), this::producers).orElseThrow()) {
      BaseWork work = roots.get(root) == 0 ? new MapWork() : new ReduceWork();
      plan.add(new Stage(vertices.get(root), work, Operators.tree(root), roots.get(root)));
    }
    for (Edge edge : shuffles) {
      Stage from = plan.stageOf(edge.sink);
      Operator<?> source = Operators.parent(edge.sink);
      plan.add(new Shuffle(from, plan.stageOf(edge.target), edge.port, source, edge.sink));
    }
    for (Edge edge : broadcasts) {
      Stage from = plan.stageOf(edge.sink);
      Stage to = plan.stageOf(edge.target);
      plan.add(new SideEdge(SideEdge.Kind.BROADCAST, from, edge.sink, to, edge.target, edge.port));
    }
    return plan;
  }

  private List<Operator<?>> producers(Operator<?> root) {
    return Stream.concat(shuffles.stream(), broadcasts.stream())
        .filter(edge -> rootOf(edge.target) == root)
        .<Operator<?>>map(edge -> rootOf(edge.sink))
        .toList();
  }

  private static Operator<?> rootOf(Operator<?> operator) {
    return Operators.parent(operator) == null ? operator : rootOf(Operators.parent(operator));
  }
}
