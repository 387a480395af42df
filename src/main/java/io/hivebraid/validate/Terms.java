package io.hivebraid.validate;

import io.hivebraid.compat.Descs;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;

/**
 * Decides whether a value is one of a stage's keys, by spelling both out as text in terms of the
 * rows that the stage receives. What is not known to be passed on gets a name of its own.
 */
final class Terms {
  private static final String PADDED = "?";

  private final Stage stage;
  private final Set<Integer> keys;

  /** What earlier stages were found to hold in their keys; a chain asks many times. */
  private final Map<List<Object>, Boolean> known;

  /** Which branch of a UNION ALL each port is taken to be fed by. */
  private int branch;

  /** Whether a column is spelled as the key that an earlier join made it equal to. */
  private boolean usesEarlierJoins;

  /** Terms for some keys of a stage, which are equal on all of its rows. */
  Terms(Stage stage, Set<Integer> keys) {
    this(stage, keys, new HashMap<>());
  }

  private Terms(Stage stage, Set<Integer> keys, Map<List<Object>, Boolean> known) {
    this.known = known;
    this.stage = stage;
    this.keys = keys;
  }

  boolean isKey(ExprNodeDesc value, Operator<?> operator) {
    for (branch = 0; branch < stage.inputs().size(); branch++) {
      if (!isSpelledAsKey(value, operator, false) && !isSpelledAsKey(value, operator, true)) {
        return false;
      }
    }
    return true;
  }

  private boolean isSpelledAsKey(ExprNodeDesc value, Operator<?> operator, boolean byEarlierJoins) {
    usesEarlierJoins = byEarlierJoins;
    String text = output(value, operator);
    return stage.inputs().stream().anyMatch(input -> keyTexts(input.port()).contains(text));
  }

  private List<String> keyTexts(int port) {
    Shuffle input = input(port);
    try {
      List<ExprNodeDesc> all = stage.reducer().keys(input);
      return keys.stream()
          .map(key -> sent(all.get(key), input.source(), port))
          .collect(Collectors.toList());
    } catch (Declined e) {
      throw new IllegalStateException("Invalid rewrite: " + stage + " cannot be fused", e);
    }
  }

  private Shuffle input(int port) {
    return stage.inputs(port).get(Math.min(branch, stage.inputs(port).size() - 1));
  }

  /**
   * Spells a value, which is either on the rows sent to the stage or on those that it has joined.
   */
  private String spell(
      ExprNodeDesc value, boolean isJoined, Function<ExprNodeColumnDesc, String> columns) {
    if (value instanceof ExprNodeColumnDesc) {
      return columns.apply((ExprNodeColumnDesc) value);
    } else if (value.getChildren() == null) {
      return value.getTypeString() + " " + value.getExprString();
    }
    List<String> arguments =
        value.getChildren().stream()
            .map(each -> spell(each, isJoined, columns))
            .collect(Collectors.toList());
    if (!(value instanceof ExprNodeGenericFuncDesc)) {
      return arguments + "." + ((ExprNodeFieldDesc) value).getFieldName();
    }
    List<String> sides =
        Expressions.coalesced(value).stream()
            .map(each -> spell(each, isJoined, columns))
            .collect(Collectors.toList());
    Class<?> function = Expressions.functionClass((ExprNodeGenericFuncDesc) value);
    return isJoined && isKeyOfEitherSide(sides)
        ? sides.get(0).replace(PADDED + "port ", "port ")
        : function.getName() + " " + value.getTypeString() + arguments;
  }

  private boolean isKeyOfEitherSide(List<String> arguments) {
    List<String> bare =
        arguments.stream()
            .map(text -> text.replace(PADDED + "port ", "port "))
            .collect(Collectors.toList());
    return stage.root().getConf() instanceof JoinDesc
        && bare.size() == 2
        && ((JoinDesc) stage.root().getConf()).getConds().length == 1
        && !Collections.disjoint(bare, keyTexts(0))
        && !Collections.disjoint(bare, keyTexts(1));
  }

  /** A value on the output of one of the stage's operators. */
  private String output(ExprNodeDesc value, Operator<?> operator) {
    return spell(value, true, column -> outputColumn(column, operator));
  }

  private String outputColumn(ExprNodeColumnDesc column, Operator<?> operator) {
    OperatorDesc desc = operator.getConf();
    ExprNodeDesc source = null;
    if (desc instanceof JoinDesc) {
      return joinColumn(column, operator);
    } else if (desc instanceof GroupByDesc) {
      GroupByDesc group = (GroupByDesc) desc;
      int index = Descs.outputNames(group).indexOf(column.getColumn());
      boolean isKey =
          index >= 0 && index < Descs.outputNames(group).size() - Descs.aggregators(group).size();
      source = isKey && !group.isGroupingSetsPresent() ? Descs.keys(group).get(index) : null;
    } else if (desc instanceof LateralViewJoinDesc) {
      Operator<?> kept = operator.getParentOperators().get(LateralViewJoinOperator.SELECT_TAG);
      List<String> names = ((SelectDesc) kept.getConf()).getOutputColumnNames();
      int index = Descs.outputNames((LateralViewJoinDesc) desc).indexOf(column.getColumn());
      if (index >= 0 && index < names.size()) {
        return output(Expressions.column(names.get(index), column.getTypeInfo()), kept);
      }
    } else if (desc instanceof SelectDesc) {
      source = projected(column, (SelectDesc) desc);
    } else if (!(desc instanceof UDTFDesc)) {
      source = column;
    }
    if (source == null) {
      return operator + column.getColumn();
    }
    return operator == stage.root()
        ? received(source, 0)
        : output(source, Operators.parent(operator));
  }

  private String joinColumn(ExprNodeColumnDesc column, Operator<?> operator) {
    JoinDesc join = (JoinDesc) operator.getConf();
    int index = join.getOutputColumnNames().indexOf(column.getColumn());
    for (Byte side : join.getTagOrder()) {
      List<ExprNodeDesc> values = join.getExprs().get(side);
      if (index >= 0 && index < values.size()) {
        String text =
            operator == stage.root()
                ? received(values.get(index), side)
                : streamed(values.get(index), side, operator);
        return mayBeMissing(join, side) ? text.replace("port ", PADDED + "port ") : text;
      }
      index -= values.size();
    }
    return operator + column.getColumn();
  }

  /**
   * A value of one side of a map join. A small table's key equals the big table's, if it is there.
   */
  private String streamed(ExprNodeDesc value, Byte side, Operator<?> operator) {
    MapJoinDesc join = (MapJoinDesc) operator.getConf();
    byte big = (byte) join.getPosBigTable();
    int key = Expressions.indexOf(join.getKeys().get(side), value);
    if (side != big && key < 0) {
      return operator + value.getExprString();
    }
    return output(
        side == big ? value : join.getKeys().get(big).get(key), Operators.parent(operator));
  }

  private static boolean mayBeMissing(JoinDesc join, int side) {
    return Arrays.stream(join.getConds())
        .anyMatch(
            condition -> {
              switch (condition.getType()) {
                case JoinDesc.INNER_JOIN:
                  return false;
                case JoinDesc.RIGHT_OUTER_JOIN:
                  return side < condition.getRight();
                case JoinDesc.FULL_OUTER_JOIN:
                  return side <= condition.getRight();
                default:
                  return side == condition.getRight();
              }
            });
  }

  private String received(ExprNodeDesc value, int port) {
    try {
      return sent(keyOrItself(input(port).resolve(value), input(port)), input(port).source(), port);
    } catch (Declined unknownColumn) {
      return stage + value.getExprString();
    }
  }

  /** The key that the sender's own join made a column equal to, if there is one. */
  private ExprNodeDesc keyOrItself(ExprNodeDesc value, Shuffle input) throws Declined {
    for (int key :
        usesEarlierJoins && value instanceof ExprNodeColumnDesc
            ? keys
            : Collections.<Integer>emptySet()) {
      ExprNodeDesc wanted = stage.reducer().keys(input).get(key);
      if (wanted.getTypeInfo().equals(value.getTypeInfo())
          && IntStream.range(0, keyCount(input.from()))
              .anyMatch(own -> holdsKey(value, own, input) && holdsKey(wanted, own, input))) {
        return wanted;
      }
    }
    return value;
  }

  private static int keyCount(Stage sender) {
    try {
      return sender.isScan() ? 0 : sender.reducer().keyTypes().size();
    } catch (Declined noKeys) {
      return 0;
    }
  }

  private boolean holdsKey(ExprNodeDesc value, int key, Shuffle input) {
    List<Object> question = Arrays.asList(value.getExprString(), key, input);
    if (!known.containsKey(question)) {
      Terms sender = new Terms(input.from(), Collections.singleton(key), known);
      known.put(question, sender.isKey(value, input.source()));
    }
    return known.get(question);
  }

  /** A value on the rows sent to a port, followed up through the sender's projections. */
  private String sent(ExprNodeDesc value, Operator<?> operator, int port) {
    return spell(
        value,
        false,
        column -> {
          OperatorDesc desc = operator.getConf();
          ExprNodeDesc source =
              desc instanceof SelectDesc
                  ? projected(column, (SelectDesc) desc)
                  : desc instanceof FilterDesc ? column : null;
          return source == null || Operators.parent(operator) == null
              ? "port " + port + " " + column.getColumn()
              : sent(source, Operators.parent(operator), port);
        });
  }

  private static ExprNodeDesc projected(ExprNodeColumnDesc column, SelectDesc select) {
    if (select.isSelStarNoCompute()) {
      return column;
    }
    int index = select.getOutputColumnNames().indexOf(column.getColumn());
    return index < 0 ? null : select.getColList().get(index);
  }
}
