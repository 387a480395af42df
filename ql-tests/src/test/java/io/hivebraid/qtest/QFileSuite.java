package io.hivebraid.qtest;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.hivebraid.cli.hive.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The q-files on one engine. Each engine has a class of its own, so that two JVMs share the work.
 */
abstract class QFileSuite {
  private final Engine engine;
  private final QFileDriver driver = QFileDriver.standard();

  QFileSuite(Engine engine) {
    this.engine = engine;
  }

  /** Whether a file runs when no property chooses files or an engine. */
  abstract boolean runsByDefault(QFile file);

  @TestFactory
  Stream<DynamicTest> qFiles() throws IOException {
    boolean isChosen =
        Stream.of("engine", "qfile", "qfile_regex").anyMatch(System.getProperties()::containsKey);
    return driver.files().stream()
        .filter(file -> file.engine() == engine && (isChosen || runsByDefault(file)))
        .map(file -> dynamicTest(file.toString(), () -> test(file)));
  }

  private void test(QFile file) throws IOException, SQLException {
    List<String> problems = driver.test(file);
    if (!problems.isEmpty()) {
      fail(file + "\n" + String.join("\n", problems));
    }
  }
}
