package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cost.Weight;
import io.hivebraid.plan.Operators;
import java.util.List;
import org.junit.jupiter.api.Test;

class DropPartialAggregatesTest extends RuleTest {

  @Test
  void aPartialAggregateWithinACellIsDropped() {
    sales().join(shops(), "shop", "id").groupBy(List.of("shop"), "sum qty").output();
    assertThat(finished().fusions().get(0).internalInputs())
        .singleElement()
        .matches(input -> Operators.isPartialAggregate(input.replaced()));
  }

  @Test
  void oneThatCannotShrinkItsInputIsDropped() {
    hive.scan("few", 5, "k", "v").groupBy(List.of("k", "v")).output();
    variables.put(Weight.MUX_MISS.key(), "1e9");
    assertThat(firstStep(after(DropPartialAggregates.class)).inputs().get(0).replaced())
        .matches(Operators::isPartialAggregate);
  }

  @Test
  void oneWhoseKeysMayHaveFewValuesStays() {
    sales().groupBy(List.of("shop"), "sum qty").output();
    assertThat(firstStep(after(DropPartialAggregates.class)).inputs().get(0).source())
        .matches(Operators::isPartialAggregate);
  }
}
