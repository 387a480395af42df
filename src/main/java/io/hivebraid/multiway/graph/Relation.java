package io.hivebraid.multiway.graph;

import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A vertex of the join graph: the rows that arrive at one port of one of Hive's joins. */
public final class Relation {
  private final Stage join;
  private final int port;
  private final String prefix;
  private final Map<String, List<ExprNodeDesc>> columns = new LinkedHashMap<>();

  Relation(Stage join, int port, String prefix) {
    this.join = join;
    this.port = port;
    this.prefix = prefix;
  }

  /** One shuffle, or one for each member of a UNION ALL. */
  public List<Shuffle> shuffles() {
    return join.inputs(port);
  }

  /** The names of its columns, which no other relation of the graph has. */
  public List<String> columns() {
    return new ArrayList<>(columns.keySet());
  }

  public TypeInfo type(String column) {
    return columns.get(column).get(0).getTypeInfo();
  }

  /** A column as an expression on the source of one of the {@link #shuffles}. */
  public ExprNodeDesc source(String column, int shuffle) {
    return Expressions.copy(columns.get(column).get(shuffle));
  }

  public List<ExprNodeDesc> sources(List<String> some, int shuffle) {
    return some.stream().map(column -> source(column, shuffle)).collect(Collectors.toList());
  }

  /** Whether a column comes straight from tables, so that a retried task finds the same values. */
  boolean isStored(String column) {
    List<Shuffle> shuffles = shuffles();
    for (int i = 0; i < shuffles.size(); i++) {
      Shuffle shuffle = shuffles.get(i);
      if (!shuffle.from().isScan()
          || Lineage.trace(source(column, i), shuffle.source(), shuffle.from().root()) == null) {
        return false;
      }
    }
    return true;
  }

  /** The column with these sources, one for each shuffle. It is added if it is new. */
  ExprNodeDesc column(List<ExprNodeDesc> sources) {
    String name =
        columns.keySet().stream()
            .filter(known -> ExprNodeDescUtils.isSame(columns.get(known), sources))
            .findFirst()
            .orElse(prefix + columns.size());
    columns.putIfAbsent(name, sources);
    return Expressions.column(name, type(name));
  }
}
