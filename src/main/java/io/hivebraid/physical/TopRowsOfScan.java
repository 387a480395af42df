package io.hivebraid.physical;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.TopNKey;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Shuffle;
import java.util.Optional;
import org.apache.commons.collections.CollectionUtils;
import org.apache.hadoop.hive.ql.exec.LimitOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;

/** A shuffle for an ORDER BY with a LIMIT, to which each task of a scan sends only its leaders. */
public final class TopRowsOfScan {
  /** With more, a task would seldom have many rows to drop. */
  private static final int MOST_ROWS = 100_000;

  public final Shuffle shuffle;
  public final int rows;

  /** Hive's filter for the same rows, which is no longer needed; null if it has none. */
  public final Operator<?> filter;

  private TopRowsOfScan(Shuffle shuffle, int rows, Operator<?> filter) {
    this.shuffle = shuffle;
    this.rows = rows;
    this.filter = filter;
  }

  /** Empty unless the shuffle is of that kind. */
  public static Optional<TopRowsOfScan> of(Shuffle shuffle) {
    if (!shuffle.from().isScan()
        || !shuffle.hasFields()
        || shuffle.to().mostTasks() != 1
        || CollectionUtils.isNotEmpty(Descs.partitionCols(shuffle.desc()))
        || Descs.keyCols(shuffle.desc()).stream()
            .anyMatch(key -> Expressions.hasFloatingPoint(key.getTypeInfo()))) {
      return Optional.empty();
    }
    long rows = rowsRead(shuffle.to().root());
    boolean computes = false;
    Operator<?> above = shuffle.source();
    while (above instanceof SelectOperator && Operators.onlyChild(above) != null) {
      computes |=
          !Operators.expressions(above).stream().allMatch(ExprNodeColumnDesc.class::isInstance);
      above = Operators.parent(above);
    }
    boolean isFiltered = TopNKey.is(above) && Operators.onlyChild(above) != null;
    // Hive's filter spares a projection most of its rows, which may be worth more.
    return rows < 1 || rows > MOST_ROWS || isFiltered && computes
        ? Optional.empty()
        : Optional.of(new TopRowsOfScan(shuffle, (int) rows, isFiltered ? above : null));
  }

  /** How many leading rows a reducer looks at, or -1 if it may need all. */
  private static long rowsRead(Operator<?> root) {
    Operator<?> next = root;
    while (next instanceof SelectOperator) {
      next = Operators.onlyChild(next);
    }
    if (!(next instanceof LimitOperator)) {
      return -1;
    }
    LimitDesc limit = ((LimitOperator) next).getConf();
    long skipped = limit.getOffset() == null ? 0 : limit.getOffset();
    return limit.getLimit() < 0 ? -1 : skipped + limit.getLimit();
  }
}
