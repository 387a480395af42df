package io.hivebraid.cli.script;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FingerprintTest {
  private static final String SQL =
      "SELECT a FROM t WHERE day = '2024-01-31' AND n > 5 AND k IN (1, 2)";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select a from t where day=\"it's\" and n>-0.5e3 and k in (7L)",
        "-- nightly\nSELECT a /* all */\nFROM t WHERE day = 'a\\'b' AND n > 6 AND k IN (3, -4, 5)"
      })
  void literalsCommentsAndSpacingMakeNoDifference(String sql) {
    assertThat(Fingerprint.of(sql)).isEqualTo(Fingerprint.of(SQL));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a FROM t2 WHERE day = '2024-01-31' AND n > 5 AND k IN (1, 2)",
        "SELECT a FROM t WHERE day = '2024-01-31' AND n < 5 AND k IN (1, 2)",
        "SELECT a FROM t WHERE day = `2024-01-31` AND n > 5 AND k IN (1, 2)",
        "SELECT a FROM t WHERE day = '2024-01-31' AND n > 5 AND k IN (1, b)"
      })
  void namesAndOperatorsDo(String sql) {
    assertThat(Fingerprint.of(sql)).isNotEqualTo(Fingerprint.of(SQL));
  }
}
