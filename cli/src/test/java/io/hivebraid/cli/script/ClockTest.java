package io.hivebraid.cli.script;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClockTest {
  private final Clock clock = new Clock("2024-01-31 02:00:00.5", 1706666400);

  @Test
  void eachWayOfReadingTheTimeGetsTheSameMoment() {
    assertThat(clock.stop("SELECT CURRENT_TIMESTAMP( ), current_date, unix_timestamp() AS s"))
        .isEqualToIgnoringWhitespace(
            "SELECT TIMESTAMP '2024-01-31 02:00:00.5', DATE '2024-01-31', CAST(1706666400 AS BIGINT) AS s");
  }

  @Test
  void stringsNamesAndOtherCallsStay() {
    String sql = "SELECT 'current_date', `current_date`, unix_timestamp(t), my_current_date FROM x";
    assertThat(clock.stop(sql)).isEqualTo(sql);
  }
}
