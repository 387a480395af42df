package io.hivebraid.qtest.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The release archive, unpacked in a directory and run as a user runs it. */
final class Release {
  /** What a command printed on standard output and standard error, and its exit status. */
  record Result(int status, String out, String err) {}

  private final Path directory;
  private final Path launcher;

  Release(Path directory) throws IOException, InterruptedException {
    this.directory = directory;
    try (DirectoryStream<Path> archives =
        Files.newDirectoryStream(SharedHive.ROOT.resolve("target"), "hive-braid-*.tar")) {
      Path archive = archives.iterator().next();
      assertThat(run(List.of("tar", "xf", archive.toAbsolutePath().toString())).status()).isZero();
      launcher = directory.resolve(archive.getFileName().toString().replace(".tar", "/braid"));
    }
  }

  Result braid(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    command.addAll(List.of(arguments));
    return run(command);
  }

  private Result run(List<String> command) throws IOException, InterruptedException {
    Path out = directory.resolve("out.txt");
    Path err = directory.resolve("err.txt");
    ProcessBuilder process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    process.environment().put("BRAID_CACHE", directory.resolve("cache").toString());
    return new Result(process.start().waitFor(), Files.readString(out), Files.readString(err));
  }
}
