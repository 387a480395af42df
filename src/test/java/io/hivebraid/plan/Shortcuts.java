package io.hivebraid.plan;

import io.hivebraid.config.Settings;
import io.hivebraid.engine.ExpressionTuning;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;

/** Builds and runs the expressions that stand in for Hive's. */
final class Shortcuts {
  private Shortcuts() {}

  static ExprNodeDesc call(String function, ExprNodeDesc... arguments) throws HiveException {
    return ExprNodeGenericFuncDesc.newInstance(
        FunctionRegistry.getFunctionInfo(function).getGenericUDF(),
        new ArrayList<>(List.of(arguments)));
  }

  static VectorExpression tuned(ExprNodeDesc value, Batches batches, HiveConf conf)
      throws HiveException {
    VectorExpression[] all = {batches.context().getVectorExpression(Expressions.copy(value))};
    new ExpressionTuning(new Settings(conf, Map.of())).tune(all);
    return all[0];
  }

  /** Each row's long, or its bytes in hexadecimal. */
  static List<Object> values(VectorExpression expression, VectorizedRowBatch batch)
      throws HiveException {
    expression.evaluate(batch);
    ColumnVector out = batch.cols[expression.getOutputColumnNum()];
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < batch.size; i++) {
      int at = out.isRepeating ? 0 : Batches.position(i, batch.selectedInUse);
      if (!out.noNulls && out.isNull[at]) {
        values.add(null);
      } else if (out instanceof BytesColumnVector text) {
        values.add(
            HexFormat.of()
                .formatHex(text.vector[at], text.start[at], text.start[at] + text.length[at]));
      } else {
        values.add(((LongColumnVector) out).vector[at]);
      }
    }
    return values;
  }
}
