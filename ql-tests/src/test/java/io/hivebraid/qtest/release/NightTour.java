package io.hivebraid.qtest.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.check.ScratchTables;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.script.Script;
import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/**
 * The README's path, from the unpacked archive: a server's log, the page, and a check of the best
 * write. It leaves the page in target/night.html.
 */
class NightTour {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @TempDir static Path directory;
  private static Release release;
  private static LocalServer server;
  private static Release.Result advice;
  private static Map<Path, String> files;

  @BeforeAll
  static void runTheNightsAndAskForAdvice() throws Exception {
    release = new Release(directory);
    server = new LocalServer(directory.resolve("server"));
    try (Session shop = server.connect();
        Session web = server.connect()) {
      shop.run(script("tables"), row -> {});
      shop.execute("USE shop");
      web.execute("USE web");
      for (String day : List.of("2024-01-30", "2024-01-31")) {
        shop.define(Map.of("day", day));
        web.define(Map.of("day", day, "banner", MARKUP));
        shop.run(script("shop"), row -> {});
        web.run(script("web"), row -> {});
      }
    }
    files = server.warehouse();
    advice =
        braid(
            "advise",
            "--history",
            server.logs().toString(),
            "--html",
            "night.html",
            "--save",
            "top");
    assertThat(advice.status()).as(advice.err()).isZero();
    Files.copy(
        directory.resolve("night.html"),
        SharedHive.ROOT.resolve("target/night.html"),
        StandardCopyOption.REPLACE_EXISTING);
    System.out.println(advice.out());
  }

  @AfterEach
  void noFileHasChanged() throws IOException {
    assertThat(server.warehouse()).isEqualTo(files);
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (server != null) {
      server.stop();
    }
  }

  @Test
  void theNightsAreGroupedAndEachCompilesInItsOwnDatabase() {
    assertThat(advice.out())
        .containsPattern("INSERT OVERWRITE TABLE last_orders.*\\| +2 \\|")
        .containsPattern("INSERT OVERWRITE TABLE visits.*\\| +2 \\|")
        .doesNotContain("not compiled");
  }

  @Test
  void thePageShowsTheSharesSavingsReasonsAndPlans() {
    Browser.show(
        directory.resolve("night.html"),
        page -> {
          assertThat(page.findElement(By.cssSelector("#shares .track .part0")).getRect().width)
              .isPositive();
          assertThat(page.findElements(By.cssSelector(".saving"))).hasSizeGreaterThan(1);
          assertThat(page.findElement(By.id("reasons")).getText()).contains("CAST the key");
          assertThat(page.findElements(By.cssSelector(".query[open] .plans svg"))).hasSize(2);
          page.findElements(By.cssSelector(".query:not([open]) > summary"))
              .forEach(WebElement::click);
          assertThat(page.findElement(By.tagName("body")).getText()).contains(MARKUP);
          assertThat(page.findElements(By.cssSelector("img, script, link, [src]"))).isEmpty();
        });
  }

  @Test
  void theTopInsertIsRewrittenAndEqual() throws Exception {
    assertThat(directory.resolve("top/1.sql")).content().contains("USE ", "INSERT ");
    Release.Result check = braid("check", "top/1.sql");
    System.out.println(check.out());
    assertThat(check.status()).as(check.err()).isZero();
    assertThat(check.out()).containsPattern("\\| yes .*\\| equal( \\(checksums\\))? +\\|");
  }

  @Test
  void aChangedRowInAWriteIsADifference() throws Exception {
    Files.writeString(
        directory.resolve("changed.sql"),
        "INSERT OVERWRITE TABLE shop.customers SELECT id, if(id = 7, uuid(), city) FROM shop.customers");
    Release.Result check = braid("check", "changed.sql");
    assertThat(check.status()).as(check.err()).isEqualTo(1);
    assertThat(check.out()).contains("DIFFERENT", "missing: 7\t", "unexpected: 7\t");
  }

  @Test
  void anInterruptedCheckDropsItsTables() throws Exception {
    // Its column statistics are fused with its aggregate, which takes an ordinary scratch table.
    Files.writeString(
        directory.resolve("interrupted.sql"),
        "INSERT OVERWRITE TABLE shop.by_status PARTITION (status) SELECT max(md5(md5(concat(id, 'interrupted')))), status FROM shop.orders GROUP BY status, customer");
    Process check = release.start(onServer("check", "interrupted.sql", "--mode", "always"));
    server.awaitLog("Executing command\\S* INSERT.*" + ScratchTables.PREFIX + ".*'interrupted'");
    try (Session session = server.connect()) {
      assertThat(session.execute("SHOW TABLES IN default").text()).contains(ScratchTables.PREFIX);
      check.destroy();
      assertThat(release.finish(check).err()).contains("interrupted");
      assertThat(session.execute("SHOW TABLES IN default").values()).isEmpty();
    }
  }

  private static Release.Result braid(String... arguments) throws Exception {
    return release.braid(onServer(arguments));
  }

  private static String[] onServer(String... arguments) {
    return ArrayUtils.addAll(
        arguments, "--url", server.url(), "--jar", release.pluginJar().toString());
  }

  private static Script script(String name) throws IOException {
    return Script.read(NightTour.class.getResource(name + ".sql"));
  }
}
