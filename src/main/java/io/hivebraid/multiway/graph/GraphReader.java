package io.hivebraid.multiway.graph;

import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.JoinStep;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Unsupported;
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
  private final Map<Shuffle, String> bounds = new LinkedHashMap<>();
  private int relations;

  /** A reader that goes down only into the joins that the test accepts. */
  public GraphReader(Predicate<Stage> mayInclude) {
    this.mayInclude = mayInclude;
  }

  public static boolean isJoin(Stage stage) {
    return !stage.isScan() && stage.root() instanceof CommonJoinOperator;
  }

  /**
   * The graph that ends in a join.
   *
   * @throws Unsupported if that join cannot be part of a multiway join
   */
  public JoinGraph read(Stage join) throws Unsupported {
    return new JoinGraph(node(join, JoinGraph.MOST_RELATIONS));
  }

  /** The shuffles from one join to another at which reading stopped, each with the reason. */
  public Map<Shuffle, String> bounds() {
    return Collections.unmodifiableMap(bounds);
  }

  private JoinNode node(Stage stage, long room) throws Unsupported {
    JoinStep step = innerJoin(stage);
    Unsupported.when(
        step.ports() > room, "a group has at most " + JoinGraph.MOST_RELATIONS + " inputs");
    JoinNode node = new JoinNode(stage);
    for (int port = 0; port < step.ports(); port++) {
      long reserved = node.relations().count() + step.ports() - port - 1;
      JoinNode.Port input = port(step, port, room - reserved);
      node.ports.add(input);
      for (int i = 0; i < input.values.size(); i++) {
        node.outputs.put(step.outputNames(port).get(i), input.values.get(i));
      }
    }
    for (ExprNodeDesc condition : step.residual()) {
      node.residual.add(restate(condition, stage.root(), node));
    }
    return node;
  }

  private static JoinStep innerJoin(Stage stage) throws Unsupported {
    JoinStep step = (JoinStep) stage.step();
    Unsupported.when(!step.isInner(), "an outer, semi or anti join bounds a group");
    for (int key = 0; key < step.keyTypes().size(); key++) {
      Unsupported.when(step.isNullSafe(key), "a join on <=> lets NULL match NULL");
      Unsupported.when(
          step.keyTypes().get(key).getCategory() != Category.PRIMITIVE,
          "a key is of a complex type");
    }
    for (int port = 0; port < step.ports(); port++) {
      Unsupported.when(!step.filters(port).isEmpty(), "a join filters one of its own inputs");
    }
    Unsupported.when(
        stage.inputs().stream().anyMatch(Shuffle::isLocal)
            || stage.outputs().stream().anyMatch(Shuffle::isLocal),
        "a join shares its vertex with another step");
    Unsupported.when(
        stage.operators().stream().anyMatch(Operators::needsSortedRows),
        "a later step relies on a join's sort order");
    return step;
  }

  private JoinNode.Port port(JoinStep step, int port, long room) throws Unsupported {
    List<Shuffle> shuffles = step.stage().inputs(port);
    Shuffle first = shuffles.get(0);
    if (shuffles.size() == 1 && isJoin(first.from()) && mayInclude.test(first.from())) {
      try {
        return joinPort(step, first, room);
      } catch (Unsupported bound) {
        bounds.put(first, bound.getMessage());
      }
    }
    return relationPort(step, port);
  }

  private JoinNode.Port relationPort(JoinStep step, int port) throws Unsupported {
    Relation relation = new Relation(step.stage(), port, "_in" + relations++ + "_");
    JoinNode.Port input = new JoinNode.Port(relation, null);
    for (int key = 0; key < step.keyTypes().size(); key++) {
      List<ExprNodeDesc> sources = new ArrayList<>();
      for (Shuffle shuffle : relation.shuffles()) {
        sources.add(Expressions.copy(step.keys(shuffle).get(key)));
      }
      input.keys.add(name(relation.column(sources)));
    }
    for (ExprNodeDesc value : step.values(port)) {
      List<ExprNodeDesc> sources = new ArrayList<>();
      for (Shuffle shuffle : relation.shuffles()) {
        ExprNodeDesc source = shuffle.resolve(value);
        Unsupported.when(
            !source.getTypeInfo().equals(value.getTypeInfo()),
            "a column changes its type in a shuffle");
        sources.add(source);
      }
      input.values.add(relation.column(sources));
    }
    return input;
  }

  private JoinNode.Port joinPort(JoinStep step, Shuffle shuffle, long room) throws Unsupported {
    Stage below = shuffle.from();
    JoinNode node = node(below, room);
    Operator<?> between = Lineage.origin(shuffle.tap());
    Unsupported.when(
        between != below.root(),
        between instanceof MapJoinOperator
            ? "a map join stands between the joins"
            : "more than filters and projections stand between the joins");
    Unsupported.when(
        below.outputs().size() > 1
            || below.operators().stream().anyMatch(each -> Operators.children(each).size() > 1),
        "the result of the first join has another reader");

    JoinNode.Port input = new JoinNode.Port(null, node);
    for (Operator<?> operator : below.operators()) {
      if (operator instanceof FilterOperator) {
        ExprNodeDesc predicate = ((FilterOperator) operator).getConf().getPredicate();
        input.filters.add(restate(predicate, operator, node));
      }
    }
    for (ExprNodeDesc key : step.keys(shuffle)) {
      input.keys.add(name(EarlyKeys.column(restate(key, shuffle.tap(), node), node)));
    }
    for (ExprNodeDesc value : shuffle.resolve(step.values(shuffle.port()))) {
      input.values.add(restate(value, shuffle.tap(), node));
    }
    return input;
  }

  /** An expression on the output of one of a join's operators, on the relations' columns. */
  private static ExprNodeDesc restate(ExprNodeDesc expression, Operator<?> operator, JoinNode join)
      throws Unsupported {
    ExprNodeDesc atRoot = Lineage.trace(expression, operator, join.stage.root());
    ExprNodeDesc restated =
        atRoot == null
            ? null
            : Expressions.substitute(atRoot, column -> join.outputs.get(column.getColumn()));
    Unsupported.when(
        restated == null || !restated.getTypeInfo().equals(expression.getTypeInfo()),
        "a value between the joins might differ if it were computed after them");
    return restated;
  }

  private static String name(ExprNodeDesc column) {
    return ((ExprNodeColumnDesc) column).getColumn();
  }
}
