package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShareRowsTest extends RuleTest {

  @Test
  void aSelfJoinOnOneColumnSendsEachRowOnce() {
    assertThat(readers("shop")).containsExactly(2);
  }

  @Test
  void oneOnTwoColumnsSendsItTwice() {
    assertThat(readers("item")).containsExactly(1, 1);
  }

  private List<Integer> readers(String otherKey) {
    always();
    sales()
        .select("shop", "qty")
        .join(sales().select(otherKey + " AS other", "price"), "shop", "other")
        .output();
    return finished().fusions().get(0).inputs().stream()
        .map(input -> input.readers().size())
        .toList();
  }
}
