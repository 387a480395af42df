package io.hivebraid.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.codec.DecimalsInLongs;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMinus;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMultiply;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPPlus;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Against Hive's own expression, on batches whose results fit in a long and on ones that do not.
 */
@ExtendWith(Sessions.class)
class DecimalsInLongsTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"12,2,12,2", "18,0,18,0", "18,9,10,1", "15,7,15,7", "18,18,3,0", "11,4,9,9"})
  void eachValueIsHives(int precision, int scale, int otherPrecision, int otherScale)
      throws HiveException {
    DecimalTypeInfo one = TypeInfoFactory.getDecimalTypeInfo(precision, scale);
    DecimalTypeInfo other = TypeInfoFactory.getDecimalTypeInfo(otherPrecision, otherScale);
    ExprNodeDesc a = Expressions.column("a", one);
    ExprNodeDesc b = Expressions.column("b", other);
    ExprNodeDesc product = call(new GenericUDFOPMultiply(), a, b);
    ExprNodeDesc square = call(new GenericUDFOPMultiply(), a, a);
    assertThat(compare(product, one, other)).isTrue();
    compare(call(new GenericUDFOPMinus(), product, a), one, other);
    compare(call(new GenericUDFOPPlus(), square, product), one, other);
    compare(
        call(new GenericUDFOPMultiply(), product, call(new GenericUDFOPPlus(), b, b)), one, other);
    compare(
        call(
            new GenericUDFOPMultiply(),
            call(new GenericUDFOPMinus(), a, a),
            call(new GenericUDFOPPlus(), a, a)),
        one,
        other);
  }

  private static ExprNodeDesc call(GenericUDF function, ExprNodeDesc... arguments)
      throws HiveException {
    return ExprNodeGenericFuncDesc.newInstance(function, new ArrayList<>(List.of(arguments)));
  }

  /** Whether the expression was taken over. */
  private boolean compare(ExprNodeDesc value, DecimalTypeInfo one, DecimalTypeInfo other)
      throws HiveException {
    Batches batches =
        new Batches(new TreeMap<>(Map.of("a", one, "b", other)), new HiveConf(), true);
    VectorExpression stock = batches.context().getVectorExpression(Expressions.copy(value));
    VectorExpression own = DecimalsInLongs.of(stock);
    for (int round = 0; own != stock && round < 500; round++) {
      int digits = 1 + random.nextInt(18);
      List<List<Object>> rows =
          Stream.generate(() -> Arrays.asList(number(one, digits), number(other, digits)))
              .limit(1 + random.nextInt(6))
              .toList();
      boolean sparse = random.nextBoolean();
      List<Object> actual = values(own, batches.fill(rows, sparse, true));
      assertThat(actual)
          .as("%s of %s", value.getExprString(), rows)
          .isEqualTo(values(stock, batches.fill(rows, sparse, true)));
    }
    return own != stock;
  }

  private Object number(DecimalTypeInfo type, int digits) {
    long most = HiveDecimalWritable.getDecimal64AbsMax(Math.min(digits, type.precision()));
    long value = random.nextInt(5) == 0 ? most : random.nextLong(most + 1);
    return random.nextInt(6) == 0
        ? null
        : new HiveDecimalWritable(
            HiveDecimal.create(
                BigDecimal.valueOf(random.nextBoolean() ? value : -value, type.scale())));
  }

  private static List<Object> values(VectorExpression expression, VectorizedRowBatch batch)
      throws HiveException {
    expression.evaluate(batch);
    DecimalColumnVector out = (DecimalColumnVector) batch.cols[expression.getOutputColumnNum()];
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < batch.size; i++) {
      int row = out.isRepeating ? 0 : Batches.position(i, batch.selectedInUse);
      values.add(!out.noNulls && out.isNull[row] ? null : out.vector[row].toString());
    }
    return values;
  }
}
