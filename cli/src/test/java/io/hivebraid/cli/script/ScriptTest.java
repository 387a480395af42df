package io.hivebraid.cli.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @TempDir Path directory;

  @Test
  void aScriptSavedOnWindowsReadsAsACleanOne() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("a.sql"), "\uFEFF-- it's; a note\r\nselect 1;\r\n\r\nSELECT\r\n2");
    assertThat(Script.read(file).statements())
        .extracting(statement -> statement.line() + " " + statement.sql())
        .containsExactly("2 select 1", "4 SELECT\n2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a;b'",
        "SELECT \"a;b\"",
        "SELECT 1 AS `a;b`",
        "SELECT 'it\\'s; -- text'",
        "SELECT /*+ MAPJOIN(a) */ 1"
      })
  void quotedTextAndHintsStayAsTheyAre(String sql) {
    assertThat(Script.parse("a.sql", sql + ";;").statements())
        .extracting(ScriptStatement::sql)
        .containsExactly(sql);
  }

  @Test
  void aNoBreakSpaceIsASpaceExceptInAString() {
    assertThat(statement("SELECT\u00A0'a\u00A0b'").sql()).isEqualTo("SELECT 'a\u00A0b'");
  }

  @Test
  void onlyTheOutermostOrderByOrdersAResult() {
    assertThat(statement("select a from t order by a").isOrdered()).isTrue();
    assertThat(
            statement("SELECT rank() OVER (ORDER BY a) FROM (SELECT a FROM t ORDER BY a) s")
                .isOrdered())
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WITH w AS (SELECT 1) INSERT INTO t SELECT * FROM w",
        "from s insert overwrite table t select a",
        "CREATE TABLE t AS SELECT 1",
        "DROP TABLE t",
        "DELETE FROM t"
      })
  void aWriteIsNeverTakenForAQuery(String sql) {
    assertThat(statement(sql).isQuery()).isFalse();
    assertThat(statement(sql).changesSessionOnly()).isFalse();
  }

  @Test
  void eachDestinationOfAMultiInsertGivesAQuery() {
    List<String> queries =
        InnerQueries.of(
            statement(
                "FROM s INSERT INTO a SELECT x WHERE x > 1 INSERT OVERWRITE TABLE b PARTITION (p) SELECT y, p"));
    assertThat(queries)
        .map(sql -> sql.strip().replaceAll("\\s+", " "))
        .containsExactly("FROM s SELECT x WHERE x > 1", "FROM s SELECT y, p");
  }

  private static ScriptStatement statement(String sql) {
    return Script.parse("a.sql", sql).statements().get(0);
  }
}
