package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.PartialAggregate;
import java.util.List;
import org.junit.jupiter.api.Test;

class AggregateInMuxTest extends RuleTest {
  @Test
  void aSumThatMayShrinkItsInputMovesIntoTheMux() {
    always();
    sales().groupBy(List.of("shop"), "sum qty").output();

    assertThat(partial().calls()).hasSize(1);
    assertThat(partial().columns()).hasSize(2);
  }

  @Test
  void aFunctionThatNeedsHivesEvaluatorStaysHives() {
    always();
    sales().groupBy(List.of("shop"), "sum qty", "collect qty").output();

    assertThat(partial()).isNull();
  }

  private PartialAggregate partial() {
    return finished().fusions().get(0).inputs().get(0).partial();
  }
}
