package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.Join;
import io.hivebraid.plan.Rel;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.junit.jupiter.api.Test;

class SpellOutRangesTest extends RuleTest {

  @Test
  void aRangeBetweenColumnsBecomesTwoComparisons() {
    assertThat(condition("size")).isEqualTo("((qty >= size) and (qty <= 9L))");
  }

  @Test
  void aRangeBetweenConstantsStays() {
    assertThat(condition(1L)).contains("BETWEEN");
  }

  private String condition(Object low) {
    Rel joined = sales().join(shops(), "shop", "id");
    joined.filter(joined.call(new GenericUDFBetween(), false, "qty", low, 9L)).output();
    return ((Join) firstStep(after(SpellOutRanges.class)).operation())
        .conditions()
        .get(0)
        .getExprString();
  }
}
