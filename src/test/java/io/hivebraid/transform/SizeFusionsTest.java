package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.Parallelism;
import io.hivebraid.plan.Rel;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SizeFusionsTest extends RuleTest {

  @Test
  void tezMayAdaptTheReducersIfItAdaptsHives() {
    hive.conf.setBoolean("hive.tez.auto.reducer.parallelism", true);
    Parallelism size = size(Rel::output);
    assertThat(size.fewest).isEqualTo(size.planned / 4);
    assertThat(size.most).isEqualTo(2 * size.planned);
    assertThat(size.cells % size.most).isZero();
  }

  @Test
  void otherwiseTheyAreFixed() {
    Parallelism size = size(Rel::output);
    assertThat(size.adapts()).isFalse();
    assertThat(size.planned).isGreaterThan(hive.reducers);
  }

  @Test
  void aStageThatWritesGetsNoMoreThanHives() {
    hive.conf.setBoolean("hive.tez.auto.reducer.parallelism", true);
    assertThat(size(Rel::insert).most).isEqualTo(hive.reducers);
  }

  private Parallelism size(Consumer<Rel> end) {
    hive.conf.setLong("hive.exec.reducers.bytes.per.reducer", 10_000_000);
    end.accept(sales().join(shops(), "shop", "id"));
    return after(SizeFusions.class).fusions().get(0).parallelism();
  }
}
