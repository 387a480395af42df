package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.Sort;
import io.hivebraid.plan.Rel;
import io.hivebraid.runtime.step.RankLimit;
import java.util.List;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.junit.jupiter.api.Test;

class LimitRanksTest extends RuleTest {

  @Test
  void aFilterOnTheRankLimitsTheRows() {
    assertThat(limit(new GenericUDAFRank.GenericUDAFRankEvaluator(), new GenericUDFOPLessThan()))
        .isNotNull();
  }

  @Test
  void aLowerBoundDoesNot() {
    assertThat(limit(new GenericUDAFRank.GenericUDAFRankEvaluator(), new GenericUDFOPGreaterThan()))
        .isNull();
  }

  @Test
  void aCountNeedsTheWholePartition() {
    assertThat(limit(new GenericUDAFCount.GenericUDAFCountEvaluator(), new GenericUDFOPLessThan()))
        .isNull();
  }

  private RankLimit limit(GenericUDAFEvaluator function, GenericUDF comparison) {
    Rel ranked = sales().window(function, List.of("shop"), "qty");
    ranked.filter(ranked.call(comparison, "place", 3)).output();
    return ((Sort) firstStep(after(LimitRanks.class)).operation()).rankLimit();
  }
}
