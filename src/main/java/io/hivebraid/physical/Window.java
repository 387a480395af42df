package io.hivebraid.physical;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.hivebraid.compat.Descs;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SortReducer;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.step.RankLimit;
import io.hivebraid.runtime.window.CellWindowDesc;
import io.hivebraid.runtime.window.WindowCall;
import io.hivebraid.runtime.window.WindowKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Hive's windowing on columns: it sorts each cell, and computes the functions itself. */
public final class Window implements Operation {
  private static final String OTHER_KEYS = "its keys are not plain columns of its shuffle";

  private final Sort sort;
  private final PTFOperator operator;
  private final Modes modes;
  private final PortColumns port;
  private final Ordering ordering;
  private final WindowKeys keys;
  private final List<WindowCall> calls;
  private final int[] passed;
  private final Schema output;
  private final List<StepInput> inputs;

  /** The column of each key of Hive's shuffle. */
  private final int[] sortKeys;

  /**
   * The window that follows a sort.
   *
   * @throws Declined unless Hive's result is known for every input
   */
  public Window(Sort sort, PTFOperator operator, Modes modes, HiveConf conf) throws Declined {
    this.sort = sort;
    this.operator = operator;
    this.modes = modes;
    Stage stage = sort.reducer().stage();
    WindowTableFunctionDef def = (WindowTableFunctionDef) operator.getConf().getFuncDef();
    port = new PortColumns(stage.inputs(), false);
    ReduceSinkDesc shuffle = stage.inputs().get(0).desc();
    sortKeys = new int[Descs.keyCols(shuffle).size()];
    for (int i = 0; i < sortKeys.length; i++) {
      sortKeys[i] = port.addReceived(sort.output().column(i));
    }
    ordering = Ordering.of(shuffle, sortKeys);
    int[] partition = positions(def.getPartition().getExpressions());
    int[] order = positions(def.getOrder().getExpressions());
    requireSorted(partition, order);

    boolean nullsLast =
        order.length > 0
            && shuffle.getNullOrder().charAt(ArrayUtils.indexOf(sortKeys, order[0])) == 'z';
    WindowCalls reader = new WindowCalls(operator, modes.isVectorized(operator), nullsLast, conf);
    calls = reader.read(this::argument);
    List<TypeInfo> orderTypes = port.schema().project(order).types();
    keys =
        new WindowKeys(partition, order, reader.rankTies(orderTypes), reader.peerTies(orderTypes));

    List<ColumnInfo> columns = new ArrayList<>(Descs.columns(operator.getSchema()));
    Set<String> needed = Operators.neededColumns(operator);
    Declined.when(needed == null, "what follows it takes its columns by position");
    columns
        .subList(calls.size(), columns.size())
        .removeIf(column -> !needed.contains(column.getInternalName()));
    Collections.rotate(columns, -calls.size());

    passed = new int[columns.size() - calls.size()];
    for (int i = 0; i < passed.length; i++) {
      passed[i] = argument(new ExprNodeColumnDesc(columns.get(i)));
    }
    output =
        new Schema(
            Lists.transform(columns, ColumnInfo::getInternalName),
            Lists.transform(columns, ColumnInfo::getType));
    inputs = port.inputs(port.addKeys(sort.reducer()));
  }

  /** The column for a value on the window's input, which the senders then compute. */
  private int argument(ExprNodeDesc value) throws Declined {
    ExprNodeDesc received = Lineage.through(value, sort.reducer().stage().root());
    Declined.when(
        received == null || !modes.anywhere().isSafe(received),
        "an argument might differ if it were computed before the shuffle");
    for (Shuffle shuffle : port.shuffles()) {
      // Hive cuts a computed field to its type before anything is computed from it.
      Declined.when(
          !(received instanceof ExprNodeColumnDesc)
              && !shuffle.resolve(Expressions.columnsAsList(received)).stream()
                  .allMatch(ExprNodeColumnDesc.class::isInstance),
          "an argument might differ if it were computed before the shuffle");
    }
    return port.addReceived(received);
  }

  /** The columns of some keys, apart from constants. */
  private int[] positions(List<? extends PTFExpressionDef> values) throws Declined {
    List<Integer> positions = new ArrayList<>();
    for (PTFExpressionDef value : values) {
      TypeInfo type = value.getExprNode().getTypeInfo();
      Declined.when(!Codec.isPlain(type) || Expressions.hasBinary(type), OTHER_KEYS);
      if (!(value.getExprNode() instanceof ExprNodeConstantDesc)) {
        positions.add(argument(value.getExprNode()));
      }
    }
    return Ints.toArray(positions);
  }

  /**
   * Hive may have merged another shuffle into this one, whose keys then come after the window's.
   */
  private void requireSorted(int[] partition, int[] order) throws Declined {
    List<Integer> sorted = new ArrayList<>(new LinkedHashSet<>(Ints.asList(sortKeys)));
    List<ExprNodeDesc> sent = Descs.keyCols(port.shuffles().get(0).desc());
    sorted.removeIf(
        column ->
            sent.get(ArrayUtils.indexOf(sortKeys, column)) instanceof ExprNodeConstantDesc
                && !Ints.contains(Ints.concat(partition, order), column));
    Set<Integer> wanted = new LinkedHashSet<>(Ints.asList(Ints.concat(partition, order)));
    Declined.when(!sorted.equals(new ArrayList<>(wanted)), OTHER_KEYS);
  }

  /** The order into which it puts its input. */
  public Ordering inputOrdering() {
    return ordering;
  }

  @Override
  public RankLimit rankLimit() {
    return sort.rankLimit() == null ? null : sort.rankLimit().on(sortKeys);
  }

  public SortReducer reducer() {
    return sort.reducer();
  }

  public CellWindowDesc describe(String keyText) {
    return new CellWindowDesc(
        port.schema(), ordering.toSortOrder(), keys, calls, passed, output, keyText);
  }

  public int functions() {
    return calls.size();
  }

  @Override
  public List<Stage> stages() {
    return sort.stages();
  }

  @Override
  public List<StepInput> inputs() {
    return inputs;
  }

  @Override
  public Schema output() {
    return output;
  }

  @Override
  public Operator<?> lastReplaced() {
    return operator;
  }

  /** It sorts its input, and keeps that order. */
  @Override
  public Ordering stockOrdering() {
    return Ordering.NONE;
  }
}
