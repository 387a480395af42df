package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import org.junit.jupiter.api.Test;

class LimitsIT {
  @Test
  void aPlanOfMoreThan500StagesIsLeftAlone() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.session.set("hive.optimize.shared.work", false);
      shop.session.set("hive.cbo.enable", false);
      shop.assertRewrites(LargePlans.union(20));
      assertThat(shop.plan(LargePlans.union(250)))
          .contains("stands aside: the plan has more than 500 stages", "Execution mode: vectorized")
          .doesNotContain("Demux Operator");
    }
  }
}
