package io.hivebraid.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Holds the accepted aggregates against Hive's two implementations of them. */
@ExtendWith(Sessions.class)
class SafeAggregatesTest {
  private static final List<String> FUNCTIONS =
      Stream.of(
              "count sum min max avg var_pop var_samp stddev_pop stddev_samp compute_bit_vector_hll"
                  .concat(" bloom_filter")
                  .split(" "))
          .filter(FunctionRegistry.getFunctionNames()::contains)
          .toList();

  private final HiveConf conf = new HiveConf();
  private final VectorSafety safety = VectorSafety.ofScans(conf);

  @Test
  void acceptedAggregatesAgree() {
    List<String> differences = new ArrayList<>();
    Set<String> accepted = new HashSet<>();
    for (String function : FUNCTIONS) {
      for (TypeInfo type : Extremes.TYPES) {
        for (Mode mode : Mode.values()) {
          for (boolean decimal64 : new HashSet<>(List.of(false, type instanceof DecimalTypeInfo))) {
            AggregateModes modes = new AggregateModes(conf, function, type, mode, decimal64);
            if (modes.call() != null && safety.isSafe(modes.call())) {
              accepted.add(function + mode);
              modes.difference(repeatableGroups(modes)).ifPresent(differences::add);
            }
          }
        }
      }
    }
    assertThat(differences).isEmpty();
    assertThat(accepted)
        .hasSize(FUNCTIONS.size() * Mode.values().length - 2)
        .doesNotContain("bloom_filterPARTIAL2", "bloom_filterFINAL");
  }

  @Test
  void refusesAFloatingSumInOneStep() {
    AggregateModes sum = modes("sum", "double", Mode.COMPLETE);
    assertThat(safety.isSafe(sum.call())).isFalse();
    assertThat(sum.difference(List.of(List.of(Extremes.parse("-0.0", sum.type()))))).isPresent();
  }

  @Test
  void refusesAggregatesThatAreNotListed() {
    assertThat(safety.isSafe(modes("collect_set", "int", Mode.PARTIAL1).call())).isFalse();
    assertThat(safety.isSafe(modes("sum", "string", Mode.PARTIAL1).call())).isFalse();
  }

  @Test
  void maximumOverNanDependsOnTheOrderOfRowsOnVectors() {
    AggregateModes max = modes("max", "double", Mode.COMPLETE);
    Object nan = Extremes.parse("NaN", max.type());
    Object one = Extremes.parse("1", max.type());
    assertThat(max.difference(List.of(List.of(nan, one)))).isEmpty();
    assertThat(max.difference(List.of(List.of(one, nan)))).isPresent();
  }

  private AggregateModes modes(String function, String type, Mode mode) {
    return new AggregateModes(conf, function, Extremes.type(type), mode, false);
  }

  /** Leaves out the values on which the result depends on how the rows are ordered or split. */
  private static List<List<Object>> repeatableGroups(AggregateModes modes) {
    List<Object> values = new ArrayList<>(Extremes.of(modes.type()));
    String function = modes.function();
    if (function.matches("min|max")) {
      values.removeIf(value -> String.valueOf(value).matches("NaN|-0\\.0"));
    } else if (function.equals("avg") && modes.type().equals(TypeInfoFactory.longTypeInfo)) {
      // A vector that repeats one value multiplies it by the number of rows, in a long.
      values.removeIf(value -> String.valueOf(value).length() > 18);
    } else if (function.equals("avg") && modes.type().getTypeName().startsWith("decimal(38")) {
      // A partial sum overflows, or not, by which rows it holds.
      values.removeIf(value -> String.valueOf(value).contains("99999999"));
    } else if (function.startsWith("compute_bit_vector")) {
      // Row mode decodes a string before it hashes it. The sketch is an estimate either way.
      values.removeIf(value -> String.valueOf(value).contains("\uFFFD"));
    }
    return AggregateModes.groups(values);
  }
}
