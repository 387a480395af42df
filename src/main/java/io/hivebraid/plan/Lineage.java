package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.TopNKey;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/**
 * Follows a value up through the operators of a stage. It reads their descriptors, since Hive's own
 * column maps do not survive the cloning of a plan. Each answer is an exact equality on every row.
 */
public final class Lineage {
  private Lineage() {}

  /** The nearest operator at or above the given one that is neither a filter nor a projection. */
  public static Operator<?> origin(Operator<?> operator) {
    Operator<?> at = operator;
    while (keepsRowsApart(at) && Operators.parent(at) != null) {
      at = Operators.parent(at);
    }
    return at;
  }

  /** An expression on an operator's output, on the output of its {@link #origin}; or null. */
  public static ExprNodeDesc atOrigin(ExprNodeDesc expression, Operator<?> operator) {
    return trace(expression, operator, origin(operator));
  }

  /**
   * An expression on the output of {@code from}, rewritten on the output of its ancestor {@code
   * to}. Null if no repeatable expression there is known to have the same value.
   */
  public static ExprNodeDesc trace(ExprNodeDesc expression, Operator<?> from, Operator<?> to) {
    ExprNodeDesc traced = Expressions.copy(expression);
    Operator<?> at = from;
    while (at != to && at != null && traced != null) {
      traced = through(traced, at);
      at = above(at);
    }
    return at == to && traced != null && Expressions.isRepeatable(traced) ? traced : null;
  }

  /** An expression on an operator's output, with all that its stage computed for it; or null. */
  public static ExprNodeDesc asFarAsKnown(ExprNodeDesc expression, Operator<?> operator) {
    return Expressions.substitute(
        expression,
        column -> {
          ExprNodeDesc input = above(operator) == null ? null : through(column, operator);
          return input == null ? column : asFarAsKnown(input, above(operator));
        });
  }

  /** The operator whose output {@link #through} refers to; null at the root of a stage. */
  public static Operator<?> above(Operator<?> operator) {
    return operator instanceof LateralViewJoinOperator
        ? operator.getParentOperators().get(LateralViewJoinOperator.SELECT_TAG)
        : Operators.parent(operator);
  }

  /** An expression on an operator's output, rewritten on its input; or null. */
  public static ExprNodeDesc through(ExprNodeDesc expression, Operator<?> operator) {
    return Expressions.substitute(expression, column -> input(column, operator));
  }

  private static boolean keepsRowsApart(Operator<?> operator) {
    return operator instanceof FilterOperator || operator instanceof SelectOperator;
  }

  private static ExprNodeDesc input(ExprNodeColumnDesc column, Operator<?> operator) {
    ExprNodeDesc input = untypedInput(column, operator);
    return input != null && input.getTypeInfo().equals(column.getTypeInfo()) ? input : null;
  }

  private static ExprNodeDesc untypedInput(ExprNodeColumnDesc column, Operator<?> operator) {
    OperatorDesc desc = operator.getConf();
    if (operator instanceof FilterOperator
        || TopNKey.is(operator)
        || operator instanceof ForwardOperator
        || operator instanceof LateralViewForwardOperator) {
      return column;
    } else if (desc instanceof SelectDesc) {
      SelectDesc select = (SelectDesc) desc;
      return select.isSelStarNoCompute()
          ? column
          : named(column, select.getOutputColumnNames(), select.getColList());
    } else if (desc instanceof GroupByDesc) {
      GroupByDesc group = (GroupByDesc) desc;
      return group.isGroupingSetsPresent()
          ? null
          : named(column, Descs.outputNames(group), Aggregations.outputKeys(group));
    } else if (operator instanceof MapJoinOperator) {
      return bigTableInput(column, (MapJoinDesc) desc);
    } else if (operator instanceof PTFOperator) {
      return windowInput(column, (PTFOperator) operator);
    } else if (operator instanceof LateralViewJoinOperator) {
      return lateralViewInput(column, (LateralViewJoinOperator) operator);
    }
    return null;
  }

  private static ExprNodeDesc named(
      ExprNodeColumnDesc column, List<String> names, List<ExprNodeDesc> values) {
    int index = names.indexOf(column.getColumn());
    return index >= 0 && index < values.size() ? values.get(index) : null;
  }

  /** In an inner join a small table's key equals the big table's. */
  private static ExprNodeDesc bigTableInput(ExprNodeColumnDesc column, MapJoinDesc join) {
    byte big = (byte) join.getPosBigTable();
    int index = join.getOutputColumnNames().indexOf(column.getColumn());
    if (index < 0 || JoinReducer.isPadded(join, big)) {
      return null;
    }
    for (Byte side : join.getTagOrder()) {
      List<ExprNodeDesc> values = join.getExprs().get(side);
      if (index < values.size()) {
        if (side == big) {
          return values.get(index);
        }
        int key = Expressions.indexOf(join.getKeys().get(side), values.get(index));
        return key >= 0 && JoinReducer.isInner(join) ? join.getKeys().get(big).get(key) : null;
      }
      index -= values.size();
    }
    return null;
  }

  /** Windowing adds columns and keeps the names of the others. */
  private static ExprNodeDesc windowInput(ExprNodeColumnDesc column, PTFOperator window) {
    Operator<?> parent = Operators.parent(window);
    boolean passesThrough =
        window.getConf().forWindowing()
            && parent != null
            && parent.getSchema().getColumnInfo(column.getColumn()) != null;
    return passesThrough ? column : null;
  }

  /** A lateral view puts the columns of its projection first, by position. */
  private static ExprNodeDesc lateralViewInput(
      ExprNodeColumnDesc column, LateralViewJoinOperator view) {
    OperatorDesc above = above(view).getConf();
    if (!(above instanceof SelectDesc) || ((SelectDesc) above).isSelStarNoCompute()) {
      return null;
    }
    List<String> names = ((SelectDesc) above).getOutputColumnNames();
    int index = Descs.outputNames(view.getConf()).indexOf(column.getColumn());
    return index >= 0 && index < names.size()
        ? Expressions.column(names.get(index), column.getTypeInfo())
        : null;
  }
}
