package io.hivebraid.engine;

import io.hivebraid.compat.VectorShim;
import io.hivebraid.config.Settings;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.expression.Concatenation;
import io.hivebraid.runtime.expression.DecimalsInLongs;
import io.hivebraid.runtime.expression.Memoized;
import io.hivebraid.runtime.expression.Shortcut;
import io.hivebraid.runtime.operator.ColumnSinkDesc;
import io.hivebraid.runtime.operator.RowModeCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorFilterOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorSelectOperator;
import org.apache.hadoop.hive.ql.exec.vector.expressions.SelectColumnIsNotNull;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorUDFTimestampFieldDate;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFAdaptor;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFArgDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMacro;

/**
 * Wraps the costly vector expressions of one vertex in cheaper ones with the same values. An undo
 * drops a vector operator as a whole, so nothing here needs taking back.
 */
public final class ExpressionTuning {
  private static final Pattern LONGS_OR_BYTES =
      Pattern.compile("boolean|(tiny|small|big)?int|date|string|binary|(var)?char.*");

  private final Settings settings;
  private final List<Memoized> memos = new ArrayList<>();

  public ExpressionTuning(Settings settings) {
    this.settings = settings;
  }

  void apply(Operator<?> operator) {
    if (operator instanceof VectorSelectOperator) {
      tune(((VectorSelectOperator) operator).getVExpressions());
      skipObjects((VectorSelectOperator) operator);
    } else if (operator instanceof VectorFilterOperator) {
      VectorExpression predicate = ((VectorFilterOperator) operator).getPredicateExpression();
      tune(predicate.getChildExpressions());
      skipText(predicate);
    }
  }

  /** Replaces those of some expressions, and of their children, that it can. */
  public void tune(VectorExpression[] values) {
    for (int i = 0; values != null && i < values.length; i++) {
      if (settings.isOn(Settings.CELL_DECIMAL)) {
        values[i] = DecimalsInLongs.of(values[i]);
      }
      if (!(values[i] instanceof DecimalsInLongs || values[i] instanceof Shortcut)) {
        tune(values[i].getChildExpressions());
      }
      values[i] = shortcut(values[i]);
      skipText(values[i]);
    }
  }

  private VectorExpression shortcut(VectorExpression value) {
    int[] inputs = inputs(value);
    if (inputs.length == 0 || ArrayUtils.contains(inputs, value.getOutputColumnNum())) {
      return value;
    } else if (settings.isOn(Settings.CELL_CONCAT)
        && value instanceof VectorUDFAdaptor
        && Concatenation.computes((VectorUDFAdaptor) value, call(value))) {
      return new Concatenation((VectorUDFAdaptor) value, call(value), inputs);
    } else if (!settings.isOn(Settings.CELL_MEMO)) {
      return value;
    }
    Memoized memo = new Memoized(value, inputs);
    memos.add(memo);
    memos.forEach(each -> each.setSiblings(memos.size()));
    return memo;
  }

  private static void skipText(VectorExpression test) {
    VectorExpression[] operands = test.getChildExpressions();
    if (test instanceof SelectColumnIsNotNull
        && ArrayUtils.getLength(operands) == 1
        && operands[0] instanceof Concatenation) {
      ((Concatenation) operands[0]).skipText();
    }
  }

  /** The columns that a costly function depends on; none unless it depends on nothing else. */
  private static int[] inputs(VectorExpression value) {
    if (value instanceof VectorUDFTimestampFieldDate) {
      return new int[] {VectorShim.CURRENT.inputColumn(value, 0)};
    } else if (!(value instanceof VectorUDFAdaptor)) {
      return new int[0];
    }
    ExprNodeGenericFuncDesc call = call(value);
    VectorUDFArgDesc[] arguments = ((VectorUDFAdaptor) value).getArgDescs();
    int[] read =
        IntStream.range(0, arguments.length).filter(i -> arguments[i].isVariable()).toArray();
    return isPure(call)
            && isLongsOrBytes(call)
            && Arrays.stream(read).allMatch(i -> isLongsOrBytes(call.getChildren().get(i)))
        ? Arrays.stream(read).map(i -> arguments[i].getColumnNum()).distinct().toArray()
        : new int[0];
  }

  private static ExprNodeGenericFuncDesc call(VectorExpression adaptor) {
    try {
      return (ExprNodeGenericFuncDesc) FieldUtils.readField(adaptor, "expr", true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A user's function counts as deterministic unless it says otherwise, which is no proof. */
  private static boolean isPure(ExprNodeDesc value) {
    if (Expressions.calls(value, RowModeCall.class)) {
      GenericUDF call = ((ExprNodeGenericFuncDesc) value).getGenericUDF();
      return Expressions.nodes(((RowModeCall) call).expression())
          .allMatch(ExpressionTuning::isPure);
    }
    return Expressions.isPureNode(value) && !Expressions.calls(value, GenericUDFMacro.class);
  }

  private static boolean isLongsOrBytes(ExprNodeDesc value) {
    return LONGS_OR_BYTES.matcher(value.getTypeString()).matches();
  }

  /** Decimals that go nowhere but into columns need not become objects on their way. */
  private static void skipObjects(VectorSelectOperator select) {
    int[] outputs = ((VectorSelectDesc) select.getVectorDesc()).getProjectedOutputColumns();
    for (VectorExpression value : select.getVExpressions()) {
      if (value instanceof DecimalsInLongs) {
        skipObjects(
            (DecimalsInLongs) value,
            select,
            IntStream.range(0, outputs.length)
                .filter(i -> outputs[i] == value.getOutputColumnNum())
                .toArray());
      }
    }
  }

  /** Follows a value down from the positions that it has among a projection's outputs. */
  private static void skipObjects(DecimalsInLongs value, Operator<SelectDesc> from, int[] at) {
    Operator<?> next = Operators.onlyChild(from);
    if (next != null && next.getConf() instanceof ColumnSinkDesc) {
      value.skipObjects();
      Arrays.stream(at).forEach(i -> ((ColumnSinkDesc) next.getConf()).takeFrom(i, value));
    } else if (next instanceof VectorSelectOperator) {
      VectorSelectOperator select = (VectorSelectOperator) next;
      List<ExprNodeDesc> columns = select.getConf().getColList();
      Set<String> names =
          Arrays.stream(at)
              .mapToObj(from.getConf().getOutputColumnNames()::get)
              .collect(Collectors.toSet());
      if (!select.getConf().isSelStarNoCompute()) {
        int[] readers =
            IntStream.range(0, columns.size()).filter(i -> reads(columns.get(i), names)).toArray();
        if (Arrays.stream(readers).allMatch(i -> columns.get(i) instanceof ExprNodeColumnDesc)) {
          skipObjects(value, select, readers);
        }
      }
    }
  }

  private static boolean reads(ExprNodeDesc value, Set<String> names) {
    return !Collections.disjoint(Expressions.columns(Collections.singleton(value)).keySet(), names);
  }
}
