package io.hivebraid.qtest.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;

/** The release archive, unpacked in a directory and run as a user runs it. */
final class Release {
  /** What a command printed on standard output and standard error, and its exit status. */
  record Result(int status, String out, String err) {}

  private final Path directory;
  private final Path home;

  Release(Path directory) throws IOException, InterruptedException {
    this.directory = directory;
    try (DirectoryStream<Path> archives =
        Files.newDirectoryStream(SharedHive.ROOT.resolve("target"), "hive-braid-*.tar")) {
      Path archive = archives.iterator().next();
      assertThat(finish(launch("tar", "xf", archive.toAbsolutePath().toString())).status())
          .isZero();
      home = directory.resolve(archive.getFileName().toString().replace(".tar", ""));
    }
  }

  Path pluginJar() {
    return home.resolve("hive-braid.jar");
  }

  Result braid(String... arguments) throws IOException, InterruptedException {
    return finish(start(arguments));
  }

  /** Starts the command, which has to finish before another starts. */
  Process start(String... arguments) throws IOException {
    return launch(ArrayUtils.addFirst(arguments, home.resolve("braid").toString()));
  }

  Result finish(Process process) throws IOException, InterruptedException {
    return new Result(
        process.waitFor(),
        Files.readString(directory.resolve("out.txt")),
        Files.readString(directory.resolve("err.txt")));
  }

  private Process launch(String... command) throws IOException {
    ProcessBuilder process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(directory.resolve("out.txt").toFile())
            .redirectError(directory.resolve("err.txt").toFile());
    process.environment().put("BRAID_CACHE", directory.resolve("cache").toString());
    return process.start();
  }
}
