package io.hivebraid.cli;

import io.hivebraid.cli.bench.Suites;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.script.VariableFiles;
import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.walk.Cursor;
import io.hivebraid.cli.walk.Problems;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Finds the scripts that arguments name: files, folders, and built-in queries and suites. */
final class Sources {
  static final String HELP =
      "A script, a folder of .sql, .hql and .q files, or a built-in query or suite.";

  private static final String TRY_HISTORY =
      "`braid advise --history` finds the statements of shell wrappers in HiveServer2's log";

  private final Charset charset;
  private final Problems problems;

  Sources(Charset charset, Problems problems) {
    this.charset = charset;
    this.problems = problems;
  }

  /** Reads UTF-8, and fails if any script cannot be read. */
  static List<Script> read(List<String> arguments) throws IOException {
    Problems problems = new Problems(problem -> {});
    List<Script> scripts = new Sources(StandardCharsets.UTF_8, problems).scripts(arguments);
    if (!problems.errors().isEmpty()) {
      throw new ScriptException(problems.errors().get(0));
    }
    return scripts;
  }

  /** Goes on after a file that cannot be read, but not after an argument that names nothing. */
  List<Script> scripts(List<String> arguments) throws IOException {
    List<Script> scripts = new ArrayList<>();
    for (String argument : arguments) {
      Path path = Path.of(argument);
      if (Files.isDirectory(path)) {
        scripts.addAll(withoutSourced(readAll(scriptsIn(path))));
      } else {
        scripts.addAll(Files.exists(path) ? readAll(List.of(path)) : builtIn(argument));
      }
    }
    return scripts;
  }

  private List<Script> readAll(List<Path> files) {
    List<Script> scripts = new ArrayList<>();
    for (Path file : files) {
      try {
        scripts.add(Script.read(file, charset));
      } catch (ScriptException e) {
        problems.error(e);
      }
    }
    return scripts;
  }

  /** A file that another sources is a part of that script, and may not work by itself. */
  private static List<Script> withoutSourced(List<Script> scripts) {
    Set<Path> sourced = new HashSet<>();
    List<Script> tops = new ArrayList<>(scripts);
    for (Script script : scripts) {
      // One that is sourced itself removes no other, so a cycle leaves a script to report it.
      if (!sourced.contains(absolute(script.name()))) {
        script.statements().stream()
            .flatMap(statement -> statement.sourcedFile().stream())
            .map(file -> absolute(Cursor.locate(script, file).toString()))
            .filter(file -> !file.equals(absolute(script.name())))
            .forEach(sourced::add);
      }
    }
    tops.removeIf(script -> sourced.contains(absolute(script.name())));
    return tops;
  }

  private static Path absolute(String file) {
    return Path.of(file).toAbsolutePath().normalize();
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

  private List<Path> scriptsIn(Path folder) throws IOException {
    List<Path> others;
    // With the dot, a link to a folder is entered too.
    try (Stream<Path> all = Files.walk(folder.resolve("."))) {
      others = new ArrayList<>(all.filter(Files::isRegularFile).map(Path::normalize).toList());
    }
    List<Path> scripts =
        others.stream()
            .filter(file -> file.toString().matches("(?is).*\\.(sql|hql|q)"))
            .sorted()
            .toList();
    if (scripts.isEmpty()) {
      throw new ScriptException(
          folder.toString(), "holds no .sql, .hql or .q file; " + TRY_HISTORY);
    }
    others.removeAll(new HashSet<>(scripts));
    others.removeAll(scripts.stream().map(VariableFiles::beside).collect(Collectors.toSet()));
    others.removeIf(
        file ->
            ("/" + absolute(folder.toString()).relativize(absolute(file.toString())))
                .contains("/."));
    if (!others.isEmpty()) {
      problems.note(folder, "ignored " + tally(others) + "; " + TRY_HISTORY);
    }
    return scripts;
  }

  /** As in "3 files (1 .py, 2 .sh)". */
  private static String tally(List<Path> files) {
    Map<String, Integer> counts = new TreeMap<>();
    for (Path file : files) {
      String extension = FilenameUtils.getExtension(file.toString());
      counts.merge(extension.isEmpty() ? "other" : "." + extension, 1, Integer::sum);
    }
    return counts.entrySet().stream()
        .map(count -> count.getValue() + " " + count.getKey())
        .collect(Collectors.joining(", ", Figures.count(files.size(), "file") + " (", ")"));
  }
}
