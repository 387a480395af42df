package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line against a server that does not have Braid. */
class AddedJarCommandsIT {
  private static final String JAR = "hdfs:///apps/hive-braid/hive-braid.jar";

  @TempDir Path directory;

  @Test
  void noCommandChangesDataOrSchema() throws Exception {
    Files.writeString(
        directory.resolve("nightly.sql"),
        """
        USE default;
        DROP TABLE edges;
        CREATE TABLE made AS %1$s;
        INSERT OVERWRITE TABLE shops SELECT shop, city FROM (%1$s) totals;
        INSERT INTO ledger PARTITION (city) SELECT shop, city FROM (%1$s) totals;
        %1$s
        """
            .formatted(Client.FUSED));
    try (Client admin = Client.withAddedJar()) {
      admin.run(
          "CREATE TRANSACTIONAL TABLE ledger (shop INT) PARTITIONED BY (city STRING) STORED AS ORC");
      List<String> before = contents(admin);
      assertThat(succeed("advise", "nightly.sql", "--details"))
          .contains("nightly.sql:3", "job-flow");
      assertThat(succeed("check", "nightly.sql"))
          .contains("nightly.sql:4", "400", "4 compared, 4 rewritten, 0 different.");
      succeed("explain", "nightly.sql", "--html", "page.html");
      assertThat(directory.resolve("page.html")).content().contains("<svg", "sales");
      assertThat(contents(admin)).isEqualTo(before);
    }
  }

  @Test
  void withoutTheJarTheErrorSaysHowToGiveIt() throws Exception {
    Files.writeString(directory.resolve("query.sql"), Client.FUSED);
    String url = Server.get(Server.Kind.BARE).url() + "/;password=" + Command.PASSWORD;
    Command advise = Command.run(directory, "advise", "query.sql", "--url", url);
    assertThat(advise.status()).isEqualTo(2);
    assertThat(advise.output()).contains("--jar").doesNotContain("\tat ", Command.PASSWORD);
  }

  private String succeed(String... arguments) throws Exception {
    String url = Server.get(Server.Kind.BARE).url();
    Stream<String> server =
        Stream.of("--url", url, "--user", Server.ADMIN, "--jar", JAR, "--mode", "always");
    Command command =
        Command.run(directory, Stream.concat(Stream.of(arguments), server).toArray(String[]::new));
    assertThat(command.status()).as(command.output()).isZero();
    assertThat(command.output()).doesNotContain(Command.PASSWORD);
    return command.output();
  }

  private static List<String> contents(Client admin) throws Exception {
    return List.of(
        admin.run("SHOW TABLES").text(),
        admin.run("SHOW TABLE EXTENDED LIKE 'shops'").text(),
        admin.run("SELECT * FROM shops").text(),
        admin.run("SELECT * FROM ledger").text());
  }
}
