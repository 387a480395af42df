package io.hivebraid.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.expression.RowModeLength;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLength;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Sessions.class)
class RowModeLengthTest {
  @Test
  void onVectorsAnyBytesHaveTheLengthThatRowModeGivesThem() throws HiveException {
    HiveConf conf = new HiveConf();
    TypeInfo type = TypeInfoFactory.stringTypeInfo;
    ExprNodeDesc length =
        ExprNodeGenericFuncDesc.newInstance(
            new GenericUDFLength(), new ArrayList<>(List.of(Expressions.column("s", type))));
    Batches batches = new Batches(Map.of("s", type), conf, true);
    VectorExpression own =
        batches.context().getVectorExpression(RowModeFallback.keep(length, new VectorSafety(conf)));
    assertThat(own).isInstanceOf(RowModeLength.OnVectors.class);
    ExprNodeEvaluator<?> byRow = ExprNodeEvaluatorFactory.get(length);
    byRow.initialize(batches.rowInspector());

    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      byte[] bytes = new byte[random.nextInt(5)];
      random.nextBytes(bytes);
      List<Object> row = Collections.singletonList(round % 9 == 0 ? null : new Text(bytes));
      VectorizedRowBatch batch = batches.fill(List.of(row), true, random.nextBoolean());
      own.evaluate(batch);
      StringBuilder actual = new StringBuilder();
      batch.cols[own.getOutputColumnNum()].stringifyValue(actual, Batches.position(0, true));
      assertThat(actual).as("%s", row).hasToString(String.valueOf(byRow.evaluate(row)));
    }
  }
}
