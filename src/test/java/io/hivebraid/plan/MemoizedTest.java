package io.hivebraid.plan;

import static io.hivebraid.plan.Shortcuts.call;
import static io.hivebraid.plan.Shortcuts.tuned;
import static io.hivebraid.plan.Shortcuts.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.compat.VectorShim;
import io.hivebraid.runtime.expression.Memoized;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFAdaptor;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFSoundex;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Against Hive's own expression, with a memo that lasts, one that starts again and one given up.
 */
@ExtendWith(Sessions.class)
class MemoizedTest {
  private static final Map<String, TypeInfo> COLUMNS =
      new TreeMap<>(
          Map.of(
              "d", TypeInfoFactory.dateTypeInfo,
              "n", TypeInfoFactory.intTypeInfo,
              "s", TypeInfoFactory.stringTypeInfo));

  private final Random random = new Random(1);
  private final HiveConf conf = new HiveConf();

  /** A user's function. */
  public static final class Sounds extends GenericUDFSoundex {}

  @ParameterizedTest
  @ValueSource(ints = {1, 5000, Integer.MAX_VALUE})
  void eachValueIsHives(int siblings) throws HiveException {
    for (ExprNodeDesc value :
        List.of(
            call("year", column("d")),
            call("weekofyear", call("date_add", column("d"), new ExprNodeConstantDesc(1))),
            call("concat", new ExprNodeConstantDesc("S-"), column("d")),
            call("reverse", call("soundex", column("s"))),
            call("hash", column("s"), column("n"), column("d")),
            call("last_day", column("d")))) {
      Batches batches = new Batches(COLUMNS, conf, true);
      VectorExpression stock = batches.context().getVectorExpression(Expressions.copy(value));
      VectorExpression own = tuned(value, batches, conf);
      ((Memoized) own).setSiblings(siblings);
      VectorShim.CURRENT.initialize(stock, conf);
      VectorShim.CURRENT.initialize(own, conf);
      for (int round = 0; round < 1000; round++) {
        List<List<Object>> rows = Stream.generate(this::row).limit(1 + random.nextInt(9)).toList();
        boolean sparse = random.nextBoolean();
        assertThat(values(own, batches.fill(rows, sparse, true)))
            .as("%s of %s", value.getExprString(), rows)
            .isEqualTo(values(stock, batches.fill(rows, sparse, true)));
      }
    }
  }

  @Test
  void aFunctionThatMayNotBePureIsCalledForEachRow() throws HiveException {
    for (ExprNodeDesc value :
        List.of(
            ExprNodeGenericFuncDesc.newInstance(new Sounds(), List.of(column("s"))),
            call(
                "reflect",
                new ExprNodeConstantDesc("java.lang.System"),
                new ExprNodeConstantDesc("getProperty"),
                column("s")))) {
      assertThat(tuned(value, new Batches(COLUMNS, conf, true), conf))
          .isInstanceOf(VectorUDFAdaptor.class);
    }
  }

  private List<Object> row() {
    int range = random.nextInt(8) == 0 ? 100_000 : 4;
    List<Object> row =
        Arrays.asList(
            new DateWritableV2(random.nextInt(range) * 7 - 10),
            new IntWritable(random.nextInt(range)),
            new Text("bcdf".repeat(random.nextInt(range) % 7)));
    row.replaceAll(value -> random.nextInt(6) == 0 ? null : value);
    return row;
  }

  private static ExprNodeDesc column(String name) {
    return Expressions.column(name, COLUMNS.get(name));
  }
}
