package io.hivebraid.multiway.graph;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.JoinReducer;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector.Category;

/**
 * Reads the graph of a join and of the joins that feed it. It goes down for as long as the joins
 * are inner ones and only filters and projections stand between them; whatever else feeds a join is
 * a relation.
 */
public final class GraphReader {
  private final Predicate<Stage> mayInclude;
  private final Modes modes;
  private final Map<Shuffle, Declined> bounds = new LinkedHashMap<>();
  private int relations;

  /** A reader that goes down only into the joins that the test accepts. */
  public GraphReader(Modes modes, Predicate<Stage> mayInclude) {
    this.modes = modes;
    this.mayInclude = mayInclude;
  }

  public static boolean isJoin(Stage stage) {
    return !stage.isScan() && stage.root() instanceof CommonJoinOperator;
  }

  /**
   * The graph that ends in a join.
   *
   * @throws Declined if that join cannot be part of a multiway join
   */
  public JoinGraph read(Stage join) throws Declined {
    return new JoinGraph(node(join, JoinGraph.MOST_RELATIONS), modes);
  }

  /** The shuffles from one join to another at which reading stopped, each with the reason. */
  public Map<Shuffle, Declined> bounds() {
    return Collections.unmodifiableMap(bounds);
  }

  private JoinNode node(Stage stage, long room) throws Declined {
    JoinReducer reducer = innerJoin(stage);
    Declined.when(
        reducer.ports() > room,
        "a multiway join has at most " + JoinGraph.MOST_RELATIONS + " inputs");
    JoinNode node = new JoinNode(stage);
    for (int port = 0; port < reducer.ports(); port++) {
      long reserved = node.relations().count() + reducer.ports() - port - 1;
      JoinNode.Port input = port(reducer, port, room - reserved);
      node.ports.add(input);
      for (int i = 0; i < input.values.size(); i++) {
        node.outputs.put(reducer.outputNames(port).get(i), input.values.get(i));
      }
    }
    for (ExprNodeDesc condition : reducer.residual()) {
      node.residual.add(restate(condition, stage.root(), node));
    }
    return node;
  }

  private static JoinReducer innerJoin(Stage stage) throws Declined {
    JoinReducer reducer = (JoinReducer) stage.reducer();
    Declined.when(!reducer.isInner(), "a multiway join cannot include an outer, semi or anti join");
    for (int key = 0; key < reducer.keyTypes().size(); key++) {
      Declined.when(reducer.isNullSafe(key), "a join on <=> lets NULL match NULL");
      Declined.when(
          reducer.keyTypes().get(key).getCategory() != Category.PRIMITIVE,
          "a key is of a complex type");
    }
    for (int port = 0; port < reducer.ports(); port++) {
      Declined.when(!reducer.filters(port).isEmpty(), "a join filters one of its own inputs");
    }
    Declined.when(
        stage.inputs().stream().anyMatch(Shuffle::isLocal)
            || stage.outputs().stream().anyMatch(Shuffle::isLocal),
        "a join shares its vertex with another step");
    Declined.when(
        stage.operators().stream().anyMatch(Operators::needsSortedRows),
        "a later step relies on a join's sort order");
    return reducer;
  }

  private JoinNode.Port port(JoinReducer reducer, int port, long room) throws Declined {
    List<Shuffle> shuffles = reducer.stage().inputs(port);
    Shuffle first = shuffles.get(0);
    if (shuffles.size() == 1 && isJoin(first.from()) && mayInclude.test(first.from())) {
      try {
        return joinPort(reducer, first, room);
      } catch (Declined bound) {
        bounds.put(first, bound);
      }
    }
    return relationPort(reducer, port);
  }

  private JoinNode.Port relationPort(JoinReducer reducer, int port) throws Declined {
    Relation relation = new Relation(reducer.stage(), port, "_in" + relations++ + "_");
    JoinNode.Port input = new JoinNode.Port(relation, null);
    for (int key = 0; key < reducer.keyTypes().size(); key++) {
      List<ExprNodeDesc> sources = new ArrayList<>();
      for (Shuffle shuffle : relation.shuffles()) {
        sources.add(Expressions.copy(reducer.keys(shuffle).get(key)));
      }
      input.keys.add(name(relation.column(sources)));
    }
    for (ExprNodeDesc value : reducer.values(port)) {
      List<ExprNodeDesc> sources = new ArrayList<>();
      for (Shuffle shuffle : relation.shuffles()) {
        ExprNodeDesc source = shuffle.resolve(value);
        Declined.when(
            !source.getTypeInfo().equals(value.getTypeInfo()),
            "a column changes its type in a shuffle");
        sources.add(source);
      }
      input.values.add(relation.column(sources));
    }
    return input;
  }

  private JoinNode.Port joinPort(JoinReducer reducer, Shuffle shuffle, long room) throws Declined {
    Stage below = shuffle.from();
    JoinNode node = node(below, room);
    Operator<?> between = Lineage.origin(shuffle.source());
    Declined.when(
        between != below.root(),
        between instanceof MapJoinOperator
            ? "a map join stands between the joins"
            : "more than filters and projections stand between the joins");
    Declined.when(
        below.outputs().size() > 1
            || below.operators().stream().anyMatch(each -> Operators.children(each).size() > 1),
        "the result of the first join has another reader");

    requireSameValues(node, reducer.stage());
    JoinNode.Port input = new JoinNode.Port(null, node);
    for (Operator<?> operator : below.operators()) {
      if (operator instanceof FilterOperator) {
        ExprNodeDesc predicate = ((FilterOperator) operator).getConf().getPredicate();
        input.filters.add(restate(predicate, operator, node));
      }
    }
    for (ExprNodeDesc key : reducer.keys(shuffle)) {
      input.keys.add(
          name(EarlyKeys.column(restate(key, shuffle.source(), node), node, modes.anywhere())));
    }
    for (ExprNodeDesc value : shuffle.resolve(reducer.values(shuffle.port()))) {
      input.values.add(restate(value, shuffle.source(), node));
    }
    return input;
  }

  /** What Hive computes between its joins moves to the last, and has to keep its value there. */
  private void requireSameValues(JoinNode below, Stage join) throws Declined {
    List<ExprNodeDesc> moved = new ArrayList<>(below.residual);
    boolean onVectors = modes.isVectorized(join.root());
    for (Operator<?> operator :
        below.stage.operators().subList(1, below.stage.operators().size())) {
      moved.addAll(Operators.expressions(operator));
      onVectors |= modes.isVectorized(operator);
    }
    Declined.when(
        onVectors && !moved.stream().allMatch(modes.anywhere()::isSafe),
        "a value between the joins depends on whether Hive computes it on vectors");
    for (JoinNode.Port port : below.ports) {
      if (port.join != null) {
        requireSameValues(port.join, join);
      }
    }
  }

  /** An expression on the output of one of a join's operators, on the relations' columns. */
  private static ExprNodeDesc restate(ExprNodeDesc expression, Operator<?> operator, JoinNode join)
      throws Declined {
    ExprNodeDesc atRoot = Lineage.trace(expression, operator, join.stage.root());
    ExprNodeDesc restated =
        atRoot == null
            ? null
            : Expressions.substitute(atRoot, column -> join.outputs.get(column.getColumn()));
    Declined.when(
        restated == null || !restated.getTypeInfo().equals(expression.getTypeInfo()),
        "a value between the joins might differ if it were computed after them");
    return restated;
  }

  private static String name(ExprNodeDesc column) {
    return ((ExprNodeColumnDesc) column).getColumn();
  }
}
