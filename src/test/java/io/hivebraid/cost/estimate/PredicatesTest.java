package io.hivebraid.cost.estimate;

import static io.hivebraid.cost.estimate.Shorthand.call;
import static io.hivebraid.cost.estimate.Shorthand.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.DynamicValue;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFInBloomFilter;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMod;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;

class PredicatesTest {
  private static final double ROWS = 1e6;

  private final RowsEstimate table =
      RowsEstimate.of(
          ROWS,
          Map.of(
              "k", range(1, 1000),
              "v", range(1, 10).withNullShare(0.2),
              "fresh", ColumnEstimate.guess(2e5, 8)));
  private final Predicates predicates =
      new Predicates(id -> RowsEstimate.of(100, Map.of("key", range(1, 100))));

  @Test
  void twoBoundsOnOneColumnMakeOneRange() {
    ExprNodeDesc above = call(new GenericUDFOPGreaterThan(), "k", 400L);
    ExprNodeDesc below = call(new GenericUDFOPLessThan(), "k", 501L);
    assertShare(call(new GenericUDFOPAnd(), above, below), 0.1);
  }

  @Test
  void aConstantMayStandOnEitherSide() {
    assertShare(call(new GenericUDFOPLessThan(), 900L, "k"), 0.1);
    assertShare(call(new GenericUDFOPEqual(), 7L, "k"), 0.001);
  }

  @Test
  void aValueOutsideTheRangeAddsNothing() {
    assertShare(call(new GenericUDFIn(), "k", 1L, 2L, 5000L), 0.002);
  }

  @Test
  void notBetweenKeepsTheRest() {
    assertShare(call(new GenericUDFBetween(), true, "k", 1L, 250L), 0.75);
  }

  @Test
  void nullsPassNoComparison() {
    assertShare(call(new GenericUDFOPNotNull(), "v"), 0.8);
    assertShare(call(new GenericUDFOPLessThan(), "v", 6L), 0.4);
  }

  @Test
  void alternativesOverlapByChance() {
    ExprNodeDesc half = call(new GenericUDFOPLessThan(), "k", 501L);
    assertShare(call(new GenericUDFOPOr(), half, call(new GenericUDFOPNotNull(), "v")), 0.9);
  }

  @Test
  void aRemainderHasAsManyValuesAsItsDivisor() {
    assertShare(call(new GenericUDFOPEqual(), call(new GenericUDFOPMod(), "k", 4L), 0L), 0.25);
  }

  @Test
  void aGuessedCountDoesNotMakeAnEqualityTiny() {
    assertShare(call(new GenericUDFOPEqual(), "fresh", 1L), 0.1);
  }

  @Test
  void aSemijoinFilterCountsOnceWithItsFalsePositives() {
    ExprNodeDesc bounds = call(new GenericUDFBetween(), false, "k", dynamic("min"), dynamic("max"));
    ExprNodeDesc bloom = call(new GenericUDFInBloomFilter(), "k", dynamic("bloom"));
    assertShare(call(new GenericUDFOPAnd(), bounds, bloom), 0.1 + 0.9 * 0.05);
  }

  private static ExprNodeDesc dynamic(String id) {
    return new ExprNodeDynamicValueDesc(new DynamicValue(id, TypeInfoFactory.longTypeInfo));
  }

  private void assertShare(ExprNodeDesc condition, double share) {
    RowsEstimate kept = predicates.filter(table, condition);
    assertThat(kept.rows()).isCloseTo(ROWS * share, withinPercentage(1));
    assertThat(kept.names()).isEqualTo(table.names());
  }
}
