package io.hivebraid.qtest;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The expected output of a q-file. What changes from run to run is masked. */
record GoldenFile(Path path) {
  private static final int CONTEXT_LINES = 3;

  /** A unified diff against {@code output}, or empty if they are equal. */
  Optional<String> difference(List<String> output) throws IOException {
    if (!Files.exists(path)) {
      return Optional.of(
          path + " is missing; -Dtest.output.overwrite=true writes:\n" + text(mask(output)));
    }
    List<String> expected = Files.readAllLines(path);
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            path.toString(),
            "actual",
            expected,
            DiffUtils.diff(expected, mask(output)),
            CONTEXT_LINES);
    return diff.isEmpty() ? Optional.empty() : Optional.of(text(diff));
  }

  void overwrite(List<String> output) throws IOException {
    Files.write(path, mask(output));
  }

  private static List<String> mask(List<String> output) {
    return text(output)
        .replaceAll("file:/[^\\s,\\]\"]*", "#PATH#")
        .replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "#ID#")
        .replaceAll("\\S+_\\d{14}_#ID#(:\\d+)?", "#QUERY#")
        .replaceAll("(transient_lastDdlTime\\W+)\\d+", "$1#TIME#")
        .lines()
        .map(String::stripTrailing)
        .toList();
  }

  private static String text(List<String> lines) {
    return String.join("\n", lines);
  }
}
