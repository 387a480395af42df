package io.hivebraid.qtest;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class QFileIT {
  private final QFileDriver driver = QFileDriver.standard();

  @TestFactory
  Stream<DynamicTest> qFiles() throws IOException {
    return driver.files().stream().map(file -> dynamicTest(file.toString(), () -> test(file)));
  }

  private void test(QFile file) throws IOException, SQLException {
    List<String> problems = driver.test(file);
    if (!problems.isEmpty()) {
      fail(file + "\n" + String.join("\n", problems));
    }
  }
}
