package io.hivebraid.multiway;

import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.multiway.graph.Attribute;
import io.hivebraid.multiway.graph.JoinCondition;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.graph.Relation;
import io.hivebraid.plan.Expressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Estimates the join of any connected set of a graph's relations, when first asked. */
final class Sizes {
  private final JoinGraph graph;
  private final Estimator estimator;
  private final Map<Long, List<Long>> stockPorts = new HashMap<>();
  private final Map<String, ColumnEstimate> stored = new HashMap<>();

  /** Only these columns are carried from join to join: the others decide no size. */
  private final Set<String> tested = new HashSet<>();

  private final Map<Long, RowsEstimate> estimates = new HashMap<>();
  private final Map<Long, List<String>> columns = new HashMap<>();
  private final Map<JoinCondition, Double> selectivities = new HashMap<>();

  Sizes(JoinGraph graph, Estimator estimator) {
    this.graph = graph;
    this.estimator = estimator;
    graph.joins().forEach(join -> stockPorts.put(graph.under(join), graph.ports(join)));
    graph.attributes().forEach(attribute -> tested.addAll(attribute.columns()));
    for (JoinCondition condition : graph.conditions()) {
      tested.addAll(Expressions.columns(Collections.singleton(condition.predicate())).keySet());
    }
    for (int i = 0; i < graph.relations().size(); i++) {
      RowsEstimate rows = read(graph.relations().get(i));
      rows.names().forEach(name -> stored.put(name, rows.column(name)));
      estimates.put(1L << i, trim(rows, 1L << i));
    }
    estimate(graph.all());
  }

  double rows(long set) {
    return estimate(set).rows();
  }

  /** The rows that agree on their keys, before the conditions that no part has checked yet. */
  double matches(long[] parts) {
    long set = Arrays.stream(parts).sum();
    double rows = rows(set);
    for (JoinCondition condition : graph.conditions()) {
      if (condition.isCheckedIn(set) && Arrays.stream(parts).noneMatch(condition::isCheckedIn)) {
        rows /= selectivities.get(condition);
      }
    }
    return rows;
  }

  /** The bytes in a row of the columns that are still needed. */
  double width(long set) {
    return columnsAfter(set).stream().mapToDouble(name -> stored.get(name).width()).sum();
  }

  /** The same in a Mux's block. */
  double packedWidth(long set) {
    return columnsAfter(set).stream().mapToDouble(name -> stored.get(name).packedWidth()).sum();
  }

  List<String> columnsAfter(long set) {
    return columns.computeIfAbsent(set, graph::columnsAfter);
  }

  /** An attribute that joins the set to the other relations, as it is in the set's join. */
  ColumnEstimate key(long set, Attribute attribute) {
    return estimate(set).column(attribute.columnIn(set));
  }

  /** A column as its own relation has it. */
  ColumnEstimate stored(String column) {
    return stored.get(column);
  }

  private RowsEstimate read(Relation relation) {
    RowsEstimate all = null;
    for (int i = 0; i < relation.shuffles().size(); i++) {
      RowsEstimate member =
          estimator
              .output(relation.shuffles().get(i).source(), relation.sources(relation.columns(), i))
              .renameInOrder(relation.columns());
      all = all == null ? member : all.union(member);
    }
    return all;
  }

  private RowsEstimate estimate(long set) {
    RowsEstimate rows = estimates.get(set);
    if (rows == null) {
      rows = join(set, stockPorts.containsKey(set) ? stockPorts.get(set) : split(set));
      estimates.put(set, rows);
    }
    return rows;
  }

  /** A connected set as one relation and a connected rest. */
  private List<Long> split(long set) {
    long rest = 0;
    long last = Long.lowestOneBit(set);
    while ((rest | last) != set) {
      rest |= last;
      last = Long.lowestOneBit(graph.neighbors(rest) & set);
      if (last == 0) {
        throw new IllegalArgumentException("no attribute connects " + Long.toBinaryString(set));
      }
    }
    return Arrays.asList(rest, last);
  }

  private RowsEstimate join(long set, List<Long> parts) {
    long joined = parts.get(0);
    RowsEstimate rows = estimate(joined);
    for (long part : parts.subList(1, parts.size())) {
      List<String> left = new ArrayList<>();
      List<String> right = new ArrayList<>();
      for (Attribute attribute : graph.attributes()) {
        if ((attribute.holders() & joined) != 0 && (attribute.holders() & part) != 0) {
          left.add(attribute.columnIn(joined));
          right.add(attribute.columnIn(part));
        }
      }
      rows = rows.join(estimate(part), left, right);
      joined |= part;
    }
    for (JoinCondition condition : graph.conditions()) {
      if (condition.isCheckedIn(set) && parts.stream().noneMatch(condition::isCheckedIn)) {
        RowsEstimate kept = estimator.filter(rows, condition.predicate());
        selectivities.putIfAbsent(condition, kept.rows() / rows.rows());
        rows = kept;
      }
    }
    return trim(rows, set);
  }

  private RowsEstimate trim(RowsEstimate rows, long set) {
    return rows.project(
        columnsAfter(set).stream().filter(tested::contains).collect(Collectors.toList()));
  }
}
