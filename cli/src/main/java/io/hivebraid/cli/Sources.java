package io.hivebraid.cli;

import io.hivebraid.cli.bench.Suites;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the scripts that arguments name: files, folders, and built-in queries and suites. */
final class Sources {
  static final String HELP =
      "A script, a folder of .sql, .hql and .q files, or a built-in query or suite.";

  private Sources() {}

  /** Stops at the first script that cannot be read. */
  static List<Script> read(List<String> arguments) throws IOException {
    return read(
        arguments,
        fault -> {
          throw fault;
        });
  }

  /** Goes on after a file that cannot be read, but not after an argument that names nothing. */
  static List<Script> read(List<String> arguments, Consumer<ScriptException> faults)
      throws IOException {
    List<Script> scripts = new ArrayList<>();
    for (String argument : arguments) {
      if (!Files.exists(Path.of(argument))) {
        scripts.addAll(builtIn(argument));
        continue;
      }
      for (Path file : files(Path.of(argument))) {
        try {
          scripts.add(Script.read(file));
        } catch (ScriptException e) {
          faults.accept(e);
        }
      }
    }
    return scripts;
  }

  private static List<Script> builtIn(String name) throws IOException {
    List<Script> scripts = Suites.find(name);
    if (scripts.isEmpty()) {
      throw new ScriptException(
          name,
          "no such file, folder or built-in query; the built-in suites are "
              + String.join(", ", Suites.names()));
    }
    return scripts;
  }

  private static List<Path> files(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    // With the dot, a link to a folder is entered too.
    try (Stream<Path> all = Files.walk(path.resolve("."))) {
      List<Path> files =
          all.filter(file -> file.toString().matches("(?is).*\\.(sql|hql|q)"))
              .filter(Files::isRegularFile)
              .map(Path::normalize)
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new ScriptException(path.toString(), "holds no .sql, .hql or .q file");
      }
      return files;
    }
  }
}
