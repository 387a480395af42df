package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.Join;
import java.util.List;
import org.junit.jupiter.api.Test;

class InnerJoinToSemiJoinTest extends RuleTest {

  @Test
  void aMaximumOverOneSideNeedsNoPairs() {
    assertThat(semiSide("item", "max qty")).isEqualTo(Join.SemiSide.LEFT);
  }

  @Test
  void norDoesOneOverTheOtherSide() {
    assertThat(semiSide("size", "max since")).isEqualTo(Join.SemiSide.RIGHT);
  }

  @Test
  void aSumCountsEveryPair() {
    assertThat(semiSide("item", "sum qty")).isEqualTo(Join.SemiSide.NONE);
  }

  @Test
  void columnsOfBothSidesNeedThePairs() {
    assertThat(semiSide("size", "max qty")).isEqualTo(Join.SemiSide.NONE);
  }

  private Join.SemiSide semiSide(String key, String call) {
    sales().join(shops(), "shop", "id").groupBy(List.of(key), call).output();
    return ((Join) firstStep(after(InnerJoinToSemiJoin.class)).operation()).semiSide();
  }
}
