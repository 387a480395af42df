package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.lang.reflect.Proxy;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hive.common.HiveVersionAnnotation;
import org.apache.hive.common.util.HiveVersionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where Braid cannot work, it says why and the query runs. */
class EnvironmentIT {
  private static final String UNTESTED = "hive.optimize.correlation.untested";

  @ParameterizedTest
  @ValueSource(
      strings = {"3.1.3-amzn-21", "3.1.3000.7.1.9.0-387", "4.0.0-beta-1", "4.3.0", "4.10.0"})
  void anUntestedReleaseKeepsItsOwnPlanUntilTheUserOptsIn(String release) throws Exception {
    try (Shop shop = new Shop(Engine.TEZ);
        AutoCloseable renamed = renameRelease(release)) {
      assertThat(shop.plan(Shop.FUSED))
          .contains(
              "stands aside: Braid was not tested on Hive " + release,
              UNTESTED + "=true",
              "Execution mode: vectorized")
          .doesNotContain("Demux Operator");
      shop.session.set("hivevar:" + UNTESTED, true);
      shop.assertRewrites(Shop.FUSED);
    }
  }

  @Test
  void aVendorsBuildOfAKnownReleaseIsRewritten() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ);
        AutoCloseable renamed = renameRelease("4.0.1-vendor-7")) {
      shop.assertRewrites(Shop.FUSED);
    }
  }

  @Test
  void aPassThatDoesNotLinkLeavesHivesVectorizedPlan() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ, Shop.jarWithout("validate/Validator"))) {
      assertThat(shop.plan(Shop.FUSED))
          .contains(
              "stands aside",
              "jar is incomplete; it lacks io.hivebraid.validate.Validator",
              "Execution mode: vectorized");
      shop.assertStockRows(Shop.FUSED);
    }
  }

  /** The other shim is Hive 3's, which does not link here. */
  @ParameterizedTest
  @ValueSource(strings = {"Driver", "Vector", "Statistics", "Broadcast"})
  void withoutAShimThatLinksTheQueryRunsOnHivesPlan(String shim) throws Exception {
    try (Shop shop = new Shop(Engine.TEZ, Shop.jarWithout("compat/hive4/Hive4" + shim))) {
      assertThat(shop.plan(Shop.FUSED))
          .contains("Execution mode: vectorized")
          .doesNotContain("Demux Operator");
      shop.assertStockRows(Shop.FUSED);
    }
  }

  @Test
  void theQueryRunsEvenIfTheReportDoesNotLink() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ, Shop.jarWithout("explain/Report"));
        AutoCloseable renamed = renameRelease("5.0.0")) {
      assertThat(shop.plan(Shop.FUSED)).contains("Execution mode: vectorized");
      shop.assertStockRows(Shop.FUSED);
    }
  }

  /** No daemon runs here, so LLAP's planner is told to leave every vertex in a container. */
  @Test
  void llapKeepsItsOwnPlan() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.session.set("hive.execution.mode", "llap");
      shop.session.set("hive.llap.execution.mode", "none");
      assertThat(shop.plan(Shop.FUSED))
          .contains("stands aside: hive.execution.mode is llap", "Execution mode: vectorized")
          .doesNotContain("Demux Operator");
    }
  }

  private static AutoCloseable renameRelease(String release) throws IllegalAccessException {
    Object real = FieldUtils.readStaticField(HiveVersionInfo.class, "version", true);
    Object renamed =
        Proxy.newProxyInstance(
            HiveVersionAnnotation.class.getClassLoader(),
            new Class<?>[] {HiveVersionAnnotation.class},
            (proxy, method, arguments) ->
                method.getName().equals("version") ? release : method.invoke(real, arguments));
    FieldUtils.writeStaticField(HiveVersionInfo.class, "version", renamed, true);
    return () -> FieldUtils.writeStaticField(HiveVersionInfo.class, "version", real, true);
  }
}
