package io.hivebraid.cli.script;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INSERT OVERWRITE TABLE d PARTITION (k) SELECT * FROM d                 | d
          WITH w AS (SELECT '😀') insert into db . data (a) SELECT * FROM w      | db . data
          FROM (SELECT * FROM s) s INSERT INTO `x``y` SELECT a INSERT INTO TABLE `db`.b SELECT a | `x``y`+`db`.b
          CREATE EXTERNAL TABLE IF NOT EXISTS db.made STORED AS ORC AS SELECT 1  | db.made
          INSERT INTO u SELECT a FROM s UNION ALL SELECT a FROM t                | u
          """)
  void everyWrittenTableIsFoundAndNoOther(String sql, String names) throws Exception {
    Destinations destinations = new Destinations(sql);
    assertThat(destinations.tables())
        .map(name -> sql.substring(name.start(), name.end()))
        .containsExactly(names.split("\\+"));
    assertThat(destinations.hasDirectory()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT OVERWRITE DIRECTORY '/out' SELECT 1",
        "FROM s INSERT INTO t SELECT a INSERT OVERWRITE LOCAL DIRECTORY 'out' SELECT a"
      })
  void soIsADirectory(String sql) throws Exception {
    assertThat(new Destinations(sql).hasDirectory()).isTrue();
  }
}
