package io.hivebraid.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The page that a command draws. */
final class HtmlOption {
  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a self-contained page that draws the result.")
  private Path file;

  @Spec private CommandSpec command;

  boolean isGiven() {
    return file != null;
  }

  /** Call it before Hive starts, which takes a while. */
  void validate() {
    if (file == null) {
      return;
    }
    if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().getParent())) {
      throw new ParameterException(
          command.commandLine(), "--html needs a file in a folder that exists, not " + file);
    }
    if (Files.exists(file) && !file.toString().matches("(?is).*\\.html?")) {
      throw new ParameterException(
          command.commandLine(), "--html would overwrite " + file + ", which is no .html file");
    }
  }

  void write(String page) throws IOException {
    Files.writeString(file, page);
    Progress.report("Wrote " + file);
  }
}
