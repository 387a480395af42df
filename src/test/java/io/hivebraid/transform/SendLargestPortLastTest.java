package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.StepInput;
import org.junit.jupiter.api.Test;

class SendLargestPortLastTest extends RuleTest {
  @Test
  void aLargeLeftSideGoesLast() {
    sales().join(shops(), "shop", "id").output();

    assertThat(finished().fusions().get(0).shuffledInputs())
        .extracting(StepInput::port)
        .containsExactly(1, 0);
  }

  @Test
  void aLargeRightSideStaysLast() {
    shops().join(sales(), "id", "shop").output();

    assertThat(finished().fusions().get(0).shuffledInputs())
        .extracting(StepInput::port)
        .containsExactly(0, 1);
  }
}
