package io.hivebraid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.VariableFiles;
import io.hivebraid.cli.walk.Problems;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
  @TempDir Path folder;

  private final Problems problems = new Problems(problem -> {});

  @Test
  void aFolderRunsItsScriptsOnceAndCountsWhatItIgnores() throws IOException {
    Files.writeString(folder.resolve("load.sql"), "source common.hql;\nSELECT 1;");
    Files.writeString(folder.resolve("load.properties"), "day=1");
    Files.writeString(folder.resolve("common.hql"), "SET a=b;");
    for (String other : List.of("a.sh", "b.sh", "c.py", ".hidden")) {
      Files.writeString(folder.resolve(other), "");
    }
    assertThat(read(StandardCharsets.UTF_8))
        .map(Script::name)
        .containsExactly(folder.resolve("load.sql").toString());
    assertThat(problems.notes())
        .singleElement()
        .asString()
        .contains("3 files (1 .py, 2 .sh)", "--history");
  }

  @Test
  void anotherCharsetIsReadOnlyIfItIsNamed() throws IOException {
    Charset gbk = Charset.forName("GBK");
    Files.writeString(folder.resolve("a.sql"), "SELECT '订单'", gbk);
    assertThat(read(gbk).get(0).statements().get(0).sql()).isEqualTo("SELECT '订单'");
    assertThat(read(StandardCharsets.UTF_8)).isEmpty();
    assertThat(problems.errors()).singleElement().asString().contains("a.sql", "--encoding");
  }

  @Test
  void variablesSavedOnWindowsReadAsCleanOnes() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("v.properties"), "\uFEFFday = 2024-01-31 \r\n# c\r\ncity=Köln");
    assertThat(VariableFiles.read(file, StandardCharsets.UTF_8))
        .isEqualTo(Map.of("day", "2024-01-31", "city", "Köln"));
    Files.writeString(file, "hivevar:day=1");
    assertThatThrownBy(() -> VariableFiles.read(file, StandardCharsets.UTF_8))
        .hasMessageContaining("NAME=VALUE");
    Files.writeString(file, "day=\"1\"");
    assertThatThrownBy(() -> VariableFiles.read(file, StandardCharsets.UTF_8))
        .hasMessageContaining("quotes");
  }

  private List<Script> read(Charset charset) throws IOException {
    return new Sources(charset, problems).scripts(List.of(folder.toString()));
  }
}
