package io.hivebraid.cli;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Where the launcher put things. */
final class Installation {
  private Installation() {}

  static Path pluginJar() throws NoSuchFileException {
    Path jar = Path.of(System.getProperty("braid.jar", "target/hive-braid.jar"));
    if (!Files.isRegularFile(jar)) {
      throw new NoSuchFileException(jar.toString(), null, "the plugin jar is missing");
    }
    return jar;
  }

  /** Holds generated tables, and may be deleted whenever no command is running. */
  static Path cache() {
    return Path.of(
        Objects.requireNonNullElse(
            System.getenv("BRAID_CACHE"), System.getProperty("user.home") + "/.cache/hive-braid"));
  }

  static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "(unpackaged)");
  }
}
