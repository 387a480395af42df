package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.TopNKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.HashTableDummyOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/** Questions about Hive's operators. */
public final class Operators {
  private Operators() {}

  /** The operators of a map or reduce work. */
  public static List<Operator<?>> of(BaseWork work) {
    return work.getAllRootOperators().stream()
        .flatMap(root -> tree(root).stream())
        .distinct()
        .collect(Collectors.toList());
  }

  /** The operator and those below it in its vertex, each after its parent. */
  public static List<Operator<?>> tree(Operator<?> root) {
    return tree(root, operator -> true);
  }

  /** Like {@link #tree(Operator)}, entering only the children that the test accepts. */
  public static List<Operator<?>> tree(Operator<?> root, Predicate<Operator<?>> enters) {
    Deque<Operator<?>> order = new ArrayDeque<>();
    visit(root, enters, new HashSet<>(), order);
    return new ArrayList<>(order);
  }

  private static void visit(
      Operator<?> operator,
      Predicate<Operator<?>> enters,
      Set<Operator<?>> seen,
      Deque<Operator<?>> order) {
    if (!seen.add(operator)) {
      return;
    }
    List<Operator<?>> children = children(operator);
    for (int i = children.size() - 1; i >= 0; i--) {
      if (enters.test(children.get(i))) {
        visit(children.get(i), enters, seen, order);
      }
    }
    order.addFirst(operator);
  }

  /** The children in the same vertex. */
  public static List<Operator<?>> children(Operator<?> operator) {
    return operator instanceof ReduceSinkOperator || operator.getChildOperators() == null
        ? new ArrayList<>()
        : new ArrayList<>(operator.getChildOperators());
  }

  /** The only child in the same vertex; null if there are none or several. */
  public static Operator<?> onlyChild(Operator<?> operator) {
    List<Operator<?>> children = children(operator);
    return children.size() == 1 ? children.get(0) : null;
  }

  /** The parents whose rows stream in, leaving out the small tables of a map join. */
  public static List<Operator<?>> parents(Operator<?> operator) {
    List<Operator<?>> parents = new ArrayList<>();
    if (operator.getParentOperators() != null) {
      parents.addAll(operator.getParentOperators());
    }
    parents.removeIf(
        parent ->
            parent == null
                || parent instanceof HashTableDummyOperator
                || parent instanceof ReduceSinkOperator);
    return parents;
  }

  /** The only streaming parent; null if there are none or several. */
  public static Operator<?> parent(Operator<?> operator) {
    List<Operator<?>> parents = parents(operator);
    return parents.size() == 1 ? parents.get(0) : null;
  }

  /** The placeholders for the small tables of the map joins among some operators. */
  public static List<HashTableDummyOperator> hashTables(List<Operator<?>> operators) {
    return operators.stream()
        .filter(MapJoinOperator.class::isInstance)
        .flatMap(join -> join.getParentOperators().stream())
        .filter(HashTableDummyOperator.class::isInstance)
        .map(HashTableDummyOperator.class::cast)
        .distinct()
        .collect(Collectors.toList());
  }

  /** Whether the operator scans a table, rather than the files of an earlier job. */
  public static boolean readsTable(Operator<?> operator) {
    return operator.getConf() instanceof TableScanDesc
        && ((TableScanDesc) operator.getConf()).getTableMetadata() != null;
  }

  /** The directories that a scan reads, which are those left after static pruning. */
  public static Map<Path, PartitionDesc> directories(Operator<?> scan, MapWork work) {
    Map<Path, PartitionDesc> directories = new LinkedHashMap<>();
    Descs.pathToAliases(work)
        .forEach(
            (path, aliases) -> {
              if (aliases.stream().anyMatch(alias -> Descs.aliasToWork(work).get(alias) == scan)) {
                directories.put(path, Descs.pathToPartition(work).get(path));
              }
            });
    return directories;
  }

  /** Whether the operator aggregates what it can in a hash table, for another to finish. */
  public static boolean isPartialAggregate(Operator<?> operator) {
    return operator instanceof GroupByOperator
        && ((GroupByOperator) operator).getConf().getMode() == GroupByDesc.Mode.HASH;
  }

  /** Whether the operator finds its groups by watching sorted rows go by. */
  public static boolean needsSortedRows(Operator<?> operator) {
    return operator instanceof PTFOperator
        || writesSortedPartitions(operator)
        || operator instanceof GroupByOperator
            && !Descs.keys(((GroupByOperator) operator).getConf()).isEmpty()
            && (!isPartialAggregate(operator)
                || ((GroupByOperator) operator).getConf().getBucketGroup());
  }

  /** Whether the operator writes dynamic partitions one after another, as sorted rows go by. */
  public static boolean writesSortedPartitions(Operator<?> operator) {
    return operator instanceof FileSinkOperator
        && ((FileSinkOperator) operator).getConf().getDpSortState()
            == FileSinkDesc.DPSortState.PARTITION_SORTED;
  }

  /** The expressions that the operator evaluates on its streaming rows. */
  public static List<ExprNodeDesc> expressions(Operator<?> operator) {
    List<ExprNodeDesc> all = new ArrayList<>();
    OperatorDesc desc = operator.getConf();
    if (desc instanceof FilterDesc) {
      all.add(((FilterDesc) desc).getPredicate());
    } else if (desc instanceof SelectDesc) {
      addAll(all, ((SelectDesc) desc).getColList());
    } else if (desc instanceof GroupByDesc) {
      all.addAll(Descs.keys((GroupByDesc) desc));
      Descs.aggregators((GroupByDesc) desc).forEach(call -> all.addAll(Descs.parameters(call)));
    } else if (desc instanceof ReduceSinkDesc) {
      addAll(all, Descs.keyCols((ReduceSinkDesc) desc));
      addAll(all, Descs.valueCols((ReduceSinkDesc) desc));
      addAll(all, Descs.partitionCols((ReduceSinkDesc) desc));
      addAll(all, ((ReduceSinkDesc) desc).getBucketCols());
    } else if (TopNKey.is(operator)) {
      all.addAll(new TopNKey(operator).keys());
      all.addAll(new TopNKey(operator).partitionKeys());
    } else if (operator instanceof MapJoinOperator) {
      all.addAll(bigTableExpressions((MapJoinDesc) desc));
      addAll(all, ((MapJoinDesc) desc).getResidualFilterExprs());
    }
    return all;
  }

  /** The names of the operator's output columns that anything reads; null if that may be all. */
  public static Set<String> neededColumns(Operator<?> operator) {
    Set<String> needed = new HashSet<>();
    for (Operator<?> child : children(operator)) {
      boolean passesAll =
          child instanceof FilterOperator
              || TopNKey.is(child)
              || child instanceof SelectOperator
                  && ((SelectOperator) child).getConf().isSelStarNoCompute();
      boolean known =
          child instanceof SelectOperator
              || child instanceof GroupByOperator
              || child instanceof ReduceSinkOperator
              || child instanceof MapJoinOperator;
      Set<String> below = passesAll ? neededColumns(child) : known ? new HashSet<>() : null;
      if (below == null) {
        return null;
      }
      needed.addAll(below);
      needed.addAll(
          Expressions.columns(
                  child instanceof MapJoinOperator
                      ? bigTableExpressions(((MapJoinOperator) child).getConf())
                      : expressions(child))
              .keySet());
    }
    return needed;
  }

  /** What a map join evaluates on each row of its big table. */
  public static List<ExprNodeDesc> bigTableExpressions(MapJoinDesc join) {
    byte big = (byte) join.getPosBigTable();
    List<ExprNodeDesc> all = new ArrayList<>(join.getKeys().get(big));
    addAll(all, join.getExprs().get(big));
    addAll(all, join.getFilters().get(big));
    return all;
  }

  private static void addAll(List<ExprNodeDesc> all, List<ExprNodeDesc> some) {
    if (some != null) {
      all.addAll(some);
    }
  }
}
