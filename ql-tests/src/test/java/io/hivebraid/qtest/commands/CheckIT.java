package io.hivebraid.qtest.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hivebraid.cli.check.CheckResult;
import io.hivebraid.cli.check.Checker;
import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.walk.Place;
import io.hivebraid.cli.walk.Problems;
import io.hivebraid.cli.walk.Walk;
import io.hivebraid.cli.walk.Writes;
import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verdicts of {@code braid check}, on a session that is treated as a server's. */
class CheckIT {
  private static final String LATEST =
      "SELECT o.v, o.k FROM o JOIN (SELECT k, max(v) m FROM o GROUP BY k) x ON o.k = x.k AND o.v = x.m";

  @TempDir Path folder;

  private static HiveSession session;
  private static SavedSettings settings;

  private final Problems problems = new Problems(problem -> {});

  @BeforeAll
  static void createTables() throws Exception {
    session = SharedHive.openSession(Engine.TEZ);
    session.execute("CREATE DATABASE checked");
    session.execute("USE checked");
    session.execute(
        "CREATE TABLE o STORED AS ORC AS SELECT id % 4 AS k, id AS v FROM (SELECT posexplode(split(space(999), ' ')) AS (id, blank)) ids");
    session.execute("CREATE TABLE d (v INT) PARTITIONED BY (k INT) STORED AS ORC");
    session.execute("CREATE TABLE notes (k INT, note STRING)");
    settings = session.saveSettings();
  }

  @AfterEach
  void theTablesAreAsTheyWere() throws SQLException {
    settings.restore();
    assertThat(session.execute("SHOW TABLES").lines()).containsExactly("d", "notes", "o");
    assertThat(session.execute("SHOW PARTITIONS d").values()).isEmpty();
    assertThat(session.execute("SELECT * FROM notes").values()).isEmpty();
  }

  @AfterAll
  static void dropTables() throws SQLException {
    session.execute("USE default");
    session.execute("DROP DATABASE checked CASCADE");
    session.close();
  }

  @Test
  void aWriteIsComparedOnItsOwnPlanNotOnThatOfItsQuery() throws Exception {
    String insert = "INSERT OVERWRITE TABLE d PARTITION (k) " + LATEST;
    session.set(Session.MODE, "cost");
    session.set("hive.strict.checks.no.partition.filter", true);
    assertThat(Compiled.of(session, LATEST).report().rewritten()).isFalse();
    assertThat(check(insert))
        .extracting(CheckResult::rewritten, CheckResult::result, CheckIT::rows)
        .containsExactly(tuple(true, "equal", 4L));
  }

  @Test
  void oneChangedRowShowsInItsOwnDestination() throws Exception {
    assertThat(
            check(
                """
                FROM o
                INSERT INTO d PARTITION (k = 1) SELECT v WHERE v < 3
                INSERT INTO notes SELECT v, if(v = 7, uuid(), 'same')
                """))
        .extracting(CheckResult::result, CheckIT::rows)
        .containsExactly(tuple("equal", 3L), tuple("DIFFERENT (checksums)", 1000L));
  }

  @Test
  void aNewTableStaysOutOfItsLocationAndBothRunsHaveOneClock() throws Exception {
    Path location = folder.resolve("made");
    assertThat(
            check(
                "CREATE EXTERNAL TABLE made STORED AS ORC LOCATION '%s' TBLPROPERTIES ('a'='b') AS SELECT k, current_timestamp() AS loaded FROM o WHERE v < 2"
                    .formatted(location)))
        .map(CheckResult::result)
        .containsExactly("equal");
    assertThat(location).doesNotExist();
  }

  @Test
  void whatWasNotComparedIsNeverCalledEqual() throws Exception {
    Path directory = folder.resolve("out");
    List<CheckResult> verdicts =
        check(
            """
            SELECT * FROM o WHERE v < 0;
            INSERT OVERWRITE DIRECTORY '%s' SELECT * FROM o WHERE v < 2;
            DELETE FROM o;
            SELECT * FROM o WHERE k = '${day}';
            SET hive.execution.engine=spark;
            SELECT * FROM o
            """
                .formatted(directory));
    assertThat(verdicts)
        .map(CheckResult::result)
        .containsExactly("no rows", "equal in part", "not checked", "not checked");
    assertThat(CheckResult.text(verdicts)).contains("directory", "spark");
    assertThat(problems.errors()).singleElement().asString().contains(":4: ${day} has no value");
    assertThat(directory).doesNotExist();
  }

  @Test
  void aScriptGoesOnWithoutItsJarAndThroughTheFilesThatItSources() throws Exception {
    Files.writeString(folder.resolve("common.hql"), "SET hivevar:top=3;\nsource script.sql;");
    assertThat(
            check(
                """
                ADD JAR /nowhere/udfs.jar;
                CREATE TEMPORARY FUNCTION mask_card AS 'com.example.MaskCard';
                SET hivevar:file=common;
                source ${file}.hql;
                SELECT mask_card(v) FROM o;
                SELECT * FROM o WHERE v < ${hiveconf:top};
                """))
        .map(CheckResult::result)
        .containsExactly("not checked", "equal");
    assertThat(problems.errors())
        .singleElement()
        .asString()
        .contains("common.hql:2", "sources itself");
  }

  private List<CheckResult> check(String text) throws IOException {
    List<CheckResult> verdicts = new ArrayList<>();
    Walk.Visitor visitor =
        new Walk.Visitor() {
          @Override
          public void visit(Session own, Place place) throws SQLException {
            verdicts.addAll(new Checker(own, 100, null).check(place.toString(), place.statement()));
          }

          @Override
          public void skip(Place place, String reason) {
            verdicts.add(CheckResult.notChecked(place.toString(), reason));
          }
        };
    new Walk(false, Writes.inFull(), problems, StandardCharsets.UTF_8, false)
        .through(
            session, Script.read(Files.writeString(folder.resolve("script.sql"), text)), visitor);
    assertThat(verdicts).as("%s", problems.errors()).isNotEmpty();
    return verdicts;
  }

  private static long rows(CheckResult verdict) {
    return verdict.rows().orElseThrow().count();
  }
}
