package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line, for an ordinary user of a server whose site file has Braid only advise. */
class InstalledCommandsIT {
  @TempDir Path directory;

  @Test
  void aUserGetsAdviceAndComparesLargeResultsOnTheServer() throws Exception {
    Files.writeString(directory.resolve("query.sql"), Client.FUSED);
    String url = Server.get(Server.Kind.INSTALLED).url();

    Command advise =
        Command.run(directory, "advise", "query.sql", "--details", "--url", url, "--user", "ann");
    assertThat(advise.status()).as(advise.output()).isZero();
    assertThat(advise.output()).contains("query.sql:1", "job-flow");

    Command check =
        Command.run(
            directory,
            "check",
            "query.sql",
            "--url",
            url,
            "--user",
            "ann",
            "--max-rows=10",
            "--mode=always");
    assertThat(check.status()).as(check.output()).isZero();
    assertThat(check.output()).contains("checksum");
  }
}
