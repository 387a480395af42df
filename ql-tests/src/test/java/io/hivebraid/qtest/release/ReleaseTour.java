package io.hivebraid.qtest.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;

/** A new user's first commands, from the unpacked archive, with the picture in a real browser. */
class ReleaseTour {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @TempDir static Path directory;
  private static Release release;

  @BeforeAll
  static void unpack() throws Exception {
    release = new Release(directory);
  }

  @Test
  void adviseRanksTheTpchQueries() throws Exception {
    Release.Result result =
        release.braid(
            "advise",
            "tpch",
            "--details",
            "--tpch",
            "0.05",
            "--hiveconf",
            "hive.auto.convert.join=false");
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out())
        .startsWith("| Script")
        .contains("tpch/q17", "input", "transit", "job-flow", "l_partkey");
  }

  @Test
  void checkTellsEqualRowsFromDifferentOnesAndFromErrors() throws Exception {
    assertThat(release.braid("check", "tpch/q21", "--tpch", "0.05", "--mode", "always").status())
        .isZero();
    Files.writeString(directory.resolve("random.sql"), "select uuid()");
    assertThat(release.braid("check", "random.sql").status()).isEqualTo(1);
    Files.writeString(directory.resolve("broken.sql"), "select 1;\nselect * from nowhere");
    Release.Result broken = release.braid("check", "broken.sql");
    assertThat(broken.status()).isEqualTo(2);
    assertThat(broken.out() + broken.err())
        .contains("broken.sql:2", "nowhere")
        .doesNotContain("\tat ");
  }

  @Test
  void aFolderOfScriptsIsCheckedAsItIsAndItsDataStays() throws Exception {
    Path etl = Files.createDirectory(directory.resolve("etl"));
    Path data = Files.createDirectory(directory.resolve("data"));
    Path rows = Files.writeString(data.resolve("rows.txt"), "订单\n退货\n");
    Charset gbk = Charset.forName("GBK");
    Files.writeString(etl.resolve("run.sh"), "hive -f load.sql");
    Files.writeString(directory.resolve("all.properties"), "kind=退货\ndata=" + data, gbk);
    Files.writeString(etl.resolve("load.properties"), "kind=订单", gbk);
    Files.writeString(
        etl.resolve("tables.hql"), "CREATE EXTERNAL TABLE kinds (name STRING) LOCATION '${data}'");
    Files.writeString(
        etl.resolve("load.sql"),
        """
        SET hive.support.concurrency=true;
        ADD JAR hdfs:///udfs/missing.jar;
        source tables.hql;
        INSERT OVERWRITE TABLE kinds SELECT * FROM kinds WHERE name = '订单' AND name = '${kind}';
        INSERT OVERWRITE DIRECTORY '${data}' SELECT * FROM kinds;
        """,
        gbk);
    Release.Result result =
        release.braid("check", "etl", "--vars", "all.properties", "--encoding", "GBK");
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out())
        .containsPattern("load.sql:4 .* 1 \\| equal +\\|")
        .containsPattern("load.sql:5 .* 2 \\| equal in part");
    assertThat(result.err()).contains("ignored 1 file (1 .sh)", "missing.jar");
    assertThat(data.toFile().list()).containsExactly("rows.txt");
    assertThat(rows).content(StandardCharsets.UTF_8).isEqualTo("订单\n退货\n");
  }

  @ParameterizedTest
  @CsvSource({"q17, l_partkey, false", "q21, l_orderkey, false", "triangle, edges, true"})
  void thePictureShowsBothPlans(String query, String name, boolean hasGrid) throws Exception {
    inBrowser(
        query,
        hasGrid,
        page -> {
          List<WebElement> plans = page.findElements(By.cssSelector(".plans svg"));
          assertThat(plans).hasSize(2);
          Rectangle before = plans.get(0).getRect();
          assertThat(plans.get(1).getRect().x).isGreaterThanOrEqualTo(before.x + before.width);
          assertThat(plans.get(1).getText()).contains(name);
          assertThat(plans.get(1).findElements(By.cssSelector(".arrow")).size())
              .isLessThan(plans.get(0).findElements(By.cssSelector(".arrow")).size());
          assertThat(plans.get(1).findElements(By.cssSelector(".cell")).size() > 1)
              .isEqualTo(hasGrid);
          assertThat(page.findElements(By.cssSelector("script, link, [src]"))).isEmpty();
        });
  }

  @Test
  void aQuerysTextStaysText() throws Exception {
    Files.writeString(
        directory.resolve("markup.sql"),
        "SELECT concat(a.n_name, '%1$s'), count(*) FROM nation a JOIN nation b ON concat(a.n_name, '%1$s') = b.n_name GROUP BY concat(a.n_name, '%1$s')"
            .formatted(MARKUP));
    inBrowser(
        "markup.sql",
        false,
        page -> {
          assertThat(page.findElement(By.tagName("body")).getText()).contains(MARKUP);
          assertThat(page.findElements(By.tagName("img"))).isEmpty();
        });
  }

  private static void inBrowser(String query, boolean multiway, Consumer<WebDriver> check)
      throws Exception {
    Release.Result result =
        release.braid(
            "explain",
            query,
            "--html",
            "page.html",
            "--hivevar",
            "hive.optimize.multiway.join=" + multiway,
            "--tpch",
            "0.05",
            "--mode",
            "always",
            "--hiveconf",
            "hive.auto.convert.join=false");
    assertThat(result.status()).as(result.err()).isZero();
    Browser.show(directory.resolve("page.html"), check);
  }
}
