package io.hivebraid.qtest;

import io.hivebraid.cli.script.ScriptException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** Runs the q-files of one directory against their golden files. */
public final class QFileDriver {
  private final Path directory;
  private final Properties options;
  private final Datasets datasets;

  /** The options are qfile, qfile_regex, engine and test.output.overwrite. */
  QFileDriver(Path directory, Properties options) {
    this.directory = directory;
    this.options = options;
    this.datasets = new Datasets(directory.resolve("datasets"));
  }

  /** The repository's q-files, with the system properties as options. */
  static QFileDriver standard() {
    return new QFileDriver(
        SharedHive.ROOT.resolve(System.getProperty("qfile_dir", "q-files")),
        System.getProperties());
  }

  List<QFile> files() throws IOException {
    return QFile.select(directory, options);
  }

  /** Everything that is wrong with {@code file}. A wrong answer never reaches a golden file. */
  List<String> test(QFile file) throws IOException, SQLException {
    QFileRun run = new QFileRun(file, datasets);
    try {
      run.run();
    } catch (ScriptException e) {
      return List.of(e.getMessage());
    }
    if (!run.problems().isEmpty()) {
      return run.problems();
    }
    GoldenFile golden = new GoldenFile(file.golden());
    if (Boolean.parseBoolean(options.getProperty("test.output.overwrite"))) {
      golden.overwrite(run.output());
    }
    return golden.difference(run.output()).stream().toList();
  }

  /** Tests every chosen file, and says whether all passed. */
  boolean testAll(PrintStream out) throws IOException, SQLException {
    int failed = 0;
    for (QFile file : files()) {
      long start = System.nanoTime();
      List<String> problems = test(file);
      out.printf(
          "%s %s (%.1f s)%n",
          problems.isEmpty() ? "ok  " : "FAIL", file, (System.nanoTime() - start) / 1e9);
      problems.forEach(out::println);
      failed += problems.isEmpty() ? 0 : 1;
    }
    out.println(failed + " failed");
    return failed == 0;
  }

  /** Runs the q-files without JUnit, as from an IDE. */
  public static void main(String[] args) {
    boolean passed = false;
    try {
      passed = standard().testAll(System.out);
    } catch (IOException | SQLException | RuntimeException | Error e) {
      e.printStackTrace();
    }
    System.exit(passed ? 0 : 1);
  }
}
