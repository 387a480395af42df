package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/**
 * Another reading of a plan, in which some map joins are stages of their own. Each takes its large
 * side from the operators above it, and its small sides by what Hive broadcasts. Such a join can
 * run on cells like any other, and so be fused with the reducer that made its small side.
 */
public final class BroadcastSplit {
  private final Plan original;
  private final Set<Operator<?>> joins;
  private final Plan split;

  private BroadcastSplit(Plan original, Set<Operator<?>> joins) {
    this.original = original;
    this.joins = joins;
    this.split = original.emptyCopy();
  }

  /** The plan split at each map join that is correlated with a sender; nothing if none is. */
  public static Optional<Plan> of(Plan plan) {
    Set<Operator<?>> joins = new HashSet<>();
    for (SideEdge edge : plan.sideEdges()) {
      if (edge.kind() == SideEdge.Kind.BROADCAST
          && isCorrelated(edge)
          && isPlain(edge.target(), plan)) {
        joins.add(edge.target());
      }
    }
    return joins.isEmpty() ? Optional.empty() : Optional.of(new BroadcastSplit(plan, joins).copy());
  }

  private static boolean isCorrelated(SideEdge edge) {
    if (edge.from().isScan() || edge.to().obstacle().isPresent()) {
      return false;
    }
    MapJoinDesc join = (MapJoinDesc) edge.target().getConf();
    List<ExprNodeDesc> large = join.getKeys().get((byte) join.getPosBigTable());
    List<ExprNodeDesc> small = Descs.keyCols(((ReduceSinkOperator) edge.source()).getConf());
    Operator<?> above = Operators.parent(edge.target());
    return IntStream.range(0, large.size())
        .filter(key -> edge.from().isPartitionedOn(small.get(key), Operators.parent(edge.source())))
        .anyMatch(
            key ->
                edge.to().isScan()
                    ? isShuffledAnyway(large.get(key), edge)
                    : edge.to().isPartitionedOn(large.get(key), above));
  }

  /**
   * Whether all of a scan's rows go to the join, and the sender shuffles that table on that key.
   */
  private static boolean isShuffledAnyway(ExprNodeDesc key, SideEdge edge) {
    Operator<?> scan = edge.to().root();
    ExprNodeDesc stored = Lineage.trace(key, Operators.parent(edge.target()), scan);
    boolean isChain =
        Operators.tree(scan, next -> next != edge.target()).stream()
            .allMatch(operator -> Operators.onlyChild(operator) != null);
    return isChain
        && stored != null
        && edge.from().inputs().stream()
            .filter(input -> input.hasFields() && readSameTable(input.from().root(), scan))
            .anyMatch(
                input ->
                    Descs.partitionCols(input.desc()).stream()
                        .anyMatch(
                            own ->
                                stored.isSame(
                                    Lineage.trace(own, input.source(), input.from().root()))));
  }

  private static boolean readSameTable(Operator<?> one, Operator<?> other) {
    return Operators.readsTable(one)
        && Operators.readsTable(other)
        && Names.table(one).equals(Names.table(other));
  }

  /** Whether the join only matches keys, and nothing else reads what is broadcast to it. */
  private static boolean isPlain(Operator<?> operator, Plan plan) {
    MapJoinDesc join = (MapJoinDesc) operator.getConf();
    return join.getFilters().values().stream().allMatch(List::isEmpty)
        && !plan.modes().isFaultyJoin(operator)
        && Operators.tree(operator).stream().noneMatch(Operators::needsSortedRows)
        && plan.sideEdges().stream()
            .filter(
                edge ->
                    edge.kind() == SideEdge.Kind.BROADCAST && edge.to() == plan.stageOf(operator))
            .allMatch(
                edge ->
                    hasOneUse(edge.source(), plan)
                        && (edge.target() != operator || sendsItsValues(edge, join)));
  }

  private static boolean hasOneUse(Operator<?> sink, Plan plan) {
    return plan.sideEdges().stream().filter(edge -> edge.source() == sink).count() == 1
        && plan.shuffles().stream().noneMatch(shuffle -> shuffle.sink() == sink);
  }

  /** Hive may give a join another's broadcast, whose columns have other names than it expects. */
  private static boolean sendsItsValues(SideEdge edge, MapJoinDesc join) {
    ReduceSinkDesc sink = ((ReduceSinkOperator) edge.source()).getConf();
    List<ExprNodeDesc> values = copies(join.getExprs().get((byte) edge.port()));
    List<ExprNodeDesc> keys = copies(join.getKeys().get((byte) edge.port()));
    values.removeIf(value -> value != null && Expressions.indexOf(keys, value) >= 0);
    return !values.contains(null)
        && !keys.contains(null)
        && ExprNodeDescUtils.isSame(keys, copies(Descs.keyCols(sink)))
        && ExprNodeDescUtils.isSame(values, copies(Descs.valueCols(sink)));
  }

  private static List<ExprNodeDesc> copies(List<ExprNodeDesc> values) {
    return values.stream().map(Expressions::copy).collect(Collectors.toList());
  }

  private Plan copy() {
    for (Stage stage : original.stages()) {
      for (Operator<?> root : stage.operators()) {
        if (root == stage.root() || joins.contains(root)) {
          List<Operator<?>> operators = Operators.tree(root, next -> !joins.contains(next));
          operators.retainAll(stage.operators());
          split.add(stage.with(operators));
        }
      }
    }
    for (Shuffle shuffle : original.shuffles()) {
      connect(shuffle.source(), shuffle.sink(), shuffle.to().root(), shuffle.port());
    }
    for (SideEdge edge : original.sideEdges()) {
      if (edge.kind() == SideEdge.Kind.BROADCAST && joins.contains(edge.target())) {
        connect(Operators.parent(edge.source()), edge.source(), edge.target(), edge.port());
      } else {
        split.add(
            new SideEdge(
                edge.kind(),
                split.stageOf(edge.source()),
                edge.source(),
                split.stageOf(edge.target()),
                edge.target(),
                edge.port()));
      }
    }
    for (Stage stage : split.stages()) {
      Operator<?> join = stage.root();
      if (joins.contains(join)) {
        connect(
            Operators.parent(join), join, join, ((MapJoinDesc) join.getConf()).getPosBigTable());
      }
    }
    return split;
  }

  private void connect(Operator<?> source, Operator<?> sink, Operator<?> root, int port) {
    split.add(new Shuffle(split.stageOf(source), split.stageOf(root), port, source, sink));
  }
}
