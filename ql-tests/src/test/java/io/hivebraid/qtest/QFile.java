package io.hivebraid.qtest;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** One q-file, to be run on one engine. */
record QFile(Path path, Engine engine) {

  /**
   * The files under {@code directory} that the properties qfile, qfile_regex and engine choose.
   * With no engine given, a file runs on Tez, and on MapReduce too if it has a golden file for it.
   */
  static List<QFile> select(Path directory, Properties choice) throws IOException {
    String engine = choice.getProperty("engine");
    List<QFile> files = new ArrayList<>();
    for (Path path : paths(directory, choice)) {
      if (engine != null) {
        files.add(new QFile(path, Engine.valueOf(engine.toUpperCase(Locale.ROOT))));
      } else {
        files.add(new QFile(path, Engine.TEZ));
        Stream.of(new QFile(path, Engine.MR))
            .filter(file -> Files.exists(file.golden()))
            .forEach(files::add);
      }
    }
    return files.stream()
        .filter(file -> Directive.SKIP_FILE.arguments(file.script(), file.engine).isEmpty())
        .toList();
  }

  private static List<Path> paths(Path directory, Properties choice) throws IOException {
    List<Path> all;
    try (Stream<Path> files = Files.walk(directory)) {
      all = files.filter(file -> file.toString().endsWith(".q")).sorted().toList();
    }
    Stream<String> patterns =
        Stream.concat(
            commaSeparated(choice.getProperty("qfile", ""))
                .map(name -> Pattern.quote(FilenameUtils.getBaseName(name))),
            commaSeparated(choice.getProperty("qfile_regex", "")));
    List<Path> chosen = patterns.flatMap(each -> matching(all, each).stream()).distinct().toList();
    return chosen.isEmpty() ? all : chosen;
  }

  private static Stream<String> commaSeparated(String list) {
    return Stream.of(list.split(",")).map(String::strip).filter(item -> !item.isEmpty());
  }

  private static List<Path> matching(List<Path> files, String pattern) {
    List<Path> matches =
        files.stream()
            .filter(file -> file.getFileName().toString().matches("(?:" + pattern + ")(\\.q)?"))
            .toList();
    if (matches.isEmpty()) {
      throw new IllegalArgumentException("No q-file matches " + pattern.replaceAll("\\\\[QE]", ""));
    }
    return matches;
  }

  String name() {
    return FilenameUtils.getBaseName(path.toString());
  }

  Script script() {
    return Script.read(path);
  }

  Path golden() {
    return path.resolveSibling(name() + (engine == Engine.TEZ ? "" : "." + engine) + ".q.out");
  }

  @Override
  public String toString() {
    return path.getFileName() + " on " + engine;
  }
}
