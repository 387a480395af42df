package io.hivebraid.qtest.estimates;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares estimated with actual join sizes, and writes them to target/join-estimates.md. */
class JoinEstimatesIT {
  private static final Map<Keys, JoinSizes> MEASURED = new EnumMap<>(Keys.class);

  @BeforeAll
  static void measure() throws IOException, SQLException {
    try (HiveSession session = SharedHive.openSession(Engine.TEZ)) {
      session.execute("CREATE DATABASE estimates");
      session.execute("USE estimates");
      session.set("hive.auto.convert.join", false);
      JoinSizes.createTables(session);
      for (Keys keys : Keys.values()) {
        MEASURED.put(keys, JoinSizes.measure(session, keys));
      }
    }
    List<String> lines = new ArrayList<>(List.of(JoinSizes.HEADER));
    MEASURED.values().forEach(sizes -> lines.add(sizes.tableRow()));
    Files.write(SharedHive.ROOT.resolve("target/join-estimates.md"), lines);
  }

  @ParameterizedTest
  @EnumSource
  void histogramsAreCloseAndBeatTheOthersOnUnevenKeys(Keys keys) {
    JoinSizes sizes = MEASURED.get(keys);
    double error = sizes.error(sizes.histograms());
    assertThat(error).as(sizes.tableRow()).isLessThan(1.5);
    if (!keys.isUniform()) {
      assertThat(error)
          .as(sizes.tableRow())
          .isLessThan(sizes.error(sizes.ranges()))
          .isLessThan(sizes.error(sizes.counts()))
          .isLessThan(sizes.error(sizes.hives()));
    }
  }
}
