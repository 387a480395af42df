package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.hive.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Row filters, column masks and column privileges, under the policy of MaskingAuthorizer. */
class MaskingIT {
  private static final Map<String, String> SERVER =
      Map.of(
          "hive.security.authorization.enabled",
          "true",
          "hive.security.authorization.manager",
          MaskingAuthorizer.class.getName());

  @BeforeAll
  static void createGuardedObjects() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.run("CREATE VIEW open_sales AS SELECT * FROM sales");
      shop.run("CREATE VIEW guarded_sales AS SELECT * FROM sales");
      shop.run("CREATE TABLE masked_sales STORED AS ORC AS SELECT *, id AS secret FROM sales");
    }
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void aMaskedAndAnUnmaskedReadingShareAScanAndKeepTheirOwnRows(Engine engine) throws Exception {
    String query =
        "SELECT p.shop, p.card, m.card, m.n FROM"
            + " (SELECT shop, max(card) AS card FROM open_sales GROUP BY shop) p LEFT JOIN"
            + " (SELECT shop, max(card) AS card, count(*) AS n FROM guarded_sales GROUP BY shop) m"
            + " ON p.shop = m.shop";
    try (Shop shop = openGuarded(engine)) {
      // Otherwise Tez might share the scan by itself.
      shop.session.set("hive.optimize.shared.work", false);
      assertThat(shop.plan(query)).contains("scans before: 2", "scans after: 1");
      assertThat(shop.run(query).lines())
          .contains("2\tcard-82\txxxx-n2\t50", "3\tcard-83\tNULL\tNULL");
      shop.assertStockRows(query);
    }
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void aMaskedColumnJoinsByItsMaskedValue(Engine engine) throws Exception {
    String fused =
        "SELECT a.card, a.n, b.qty FROM (SELECT card, count(*) AS n FROM masked_sales GROUP BY card)"
            + " a JOIN masked_sales b ON a.card = b.card";
    String multiway =
        "SELECT m.card, h.city, e.dst FROM masked_sales m JOIN shops h ON m.shop = h.shop"
            + " JOIN edges e ON m.item = e.src";
    try (Shop shop = openGuarded(engine)) {
      for (String query : List.of(fused, multiway)) {
        shop.assertRewrites(query);
        assertThat(shop.run(query).lines()).allMatch(row -> row.startsWith("xxxx-"));
        shop.assertStockRows(query);
      }
    }
  }

  @Test
  void aForbiddenColumnStaysForbidden() throws Exception {
    String query =
        "SELECT s.shop, h.city, sum(s.%s) FROM masked_sales s JOIN shops h ON s.shop = h.shop"
            + " GROUP BY s.shop, h.city";
    try (Shop shop = openGuarded(Engine.TEZ)) {
      shop.assertRewrites(query.formatted("qty"));
      assertThatThrownBy(() -> shop.run(query.formatted("secret")))
          .hasMessageContaining("No one may read the column secret");
    }
  }

  /** A session may not choose its authorizer. Each embedded server reads the system properties. */
  private static Shop openGuarded(Engine engine) throws IOException, SQLException {
    SERVER.forEach(System::setProperty);
    try {
      return new Shop(engine);
    } finally {
      SERVER.keySet().forEach(System::clearProperty);
    }
  }
}
