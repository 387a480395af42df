package io.hivebraid.cost.estimate;

import io.hivebraid.cost.rows.RowsEstimate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;

/** Estimates one of Hive's join operators, which may join several inputs in several ways. */
final class Joins {
  /** Statistics take every key to find a partner, but nobody writes an anti join to get nothing. */
  private static final double LEAST_UNMATCHED = 0.1;

  private final JoinDesc join;
  private final Predicates predicates;
  private final List<RowsEstimate> sides = new ArrayList<>();
  private int keyCount;
  private int outputs;
  private double pairs;

  Joins(JoinDesc join, Predicates predicates) {
    this.join = join;
    this.predicates = predicates;
  }

  /** Adds the input with the next tag. */
  void add(RowsEstimate input, List<ExprNodeDesc> keys) {
    int tag = sides.size();
    keyCount = keys.size();
    List<ExprNodeDesc> values = join.getExprs().get((byte) tag);
    List<String> names = keysOf(tag);
    List<ExprNodeDesc> expressions = new ArrayList<>(keys);
    for (ExprNodeDesc value : values == null ? Collections.<ExprNodeDesc>emptyList() : values) {
      if (outputs < join.getOutputColumnNames().size()) {
        names.add(join.getOutputColumnNames().get(outputs++));
        expressions.add(value);
      }
    }
    sides.add(Projections.select(input, names, expressions));
  }

  RowsEstimate output() {
    RowsEstimate rows = sides.get(0);
    JoinCondDesc[] conditions = join.getConds();
    pairs = 0;
    for (int i = 0; i < conditions.length; i++) {
      rows = step(rows, conditions[i], i == conditions.length - 1);
    }
    List<String> names = new ArrayList<>(join.getOutputColumnNames());
    names.retainAll(rows.names());
    return rows.project(names);
  }

  /** The pairs of rows with equal keys that the last {@link #output} had to look at. */
  double pairs() {
    return pairs;
  }

  private RowsEstimate step(RowsEstimate left, JoinCondDesc condition, boolean last) {
    int added = Math.max(condition.getLeft(), condition.getRight());
    RowsEstimate right = sides.get(added);
    List<String> leftKeys = keysOf(Math.min(condition.getLeft(), condition.getRight()));
    if (!left.names().containsAll(leftKeys)) {
      leftKeys = keysOf(0);
    }
    List<String> rightKeys = keysOf(added);
    RowsEstimate equal = left.join(right, leftKeys, rightKeys);
    RowsEstimate inner = last ? withResidual(equal) : equal;
    RowsEstimate partnered = left.semiJoin(right, leftKeys, rightKeys);
    double tries = Math.max(1, equal.rows() / partnered.rows());
    double success = Math.min(1, inner.rows() / equal.rows());
    RowsEstimate matched = partnered.filter(1 - Math.pow(1 - success, tries));
    int type = condition.getType();
    if (type == JoinDesc.LEFT_SEMI_JOIN || type == JoinDesc.ANTI_JOIN) {
      // The search for a partner ends at the first one.
      pairs += Math.min(equal.rows(), partnered.rows() / success);
      return type == JoinDesc.LEFT_SEMI_JOIN
          ? matched
          : left.filter(Math.max(LEAST_UNMATCHED, 1 - matched.rows() / left.rows()));
    }
    pairs += equal.rows();
    RowsEstimate rows = inner;
    if (type == JoinDesc.LEFT_OUTER_JOIN || type == JoinDesc.FULL_OUTER_JOIN) {
      rows = rows.padded(left, left.rows() - matched.rows());
    }
    if (type == JoinDesc.RIGHT_OUTER_JOIN || type == JoinDesc.FULL_OUTER_JOIN) {
      rows = rows.padded(right, right.rows() - right.semiJoin(left, rightKeys, leftKeys).rows());
    }
    return rows;
  }

  private RowsEstimate withResidual(RowsEstimate equal) {
    RowsEstimate rows = equal;
    if (join.getResidualFilterExprs() != null) {
      for (ExprNodeDesc condition : join.getResidualFilterExprs()) {
        rows = predicates.filter(rows, condition);
      }
    }
    return rows;
  }

  private List<String> keysOf(int tag) {
    return Projections.numbered("key " + tag + ".", keyCount);
  }
}
