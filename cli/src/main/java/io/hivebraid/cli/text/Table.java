package io.hivebraid.cli.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A table that lines up in a terminal and is also Markdown. */
public final class Table<T> {
  private final List<T> rows;
  private final Map<String, List<String>> columns = new LinkedHashMap<>();

  /** A table with one line for each of {@code rows}, and no columns yet. */
  public Table(List<T> rows) {
    this.rows = rows;
  }

  /** Adds a column that is aligned to the left. */
  public Table<T> text(String heading, Function<T, Object> cell) {
    return add(heading, cell, false);
  }

  /** Adds a column that is aligned to the right. */
  public Table<T> figure(String heading, Function<T, Object> cell) {
    return add(heading, cell, true);
  }

  private Table<T> add(String heading, Function<T, Object> cell, boolean right) {
    List<String> texts = new ArrayList<>(List.of(heading));
    rows.forEach(row -> texts.add(plain(cell.apply(row).toString())));
    int width = Math.max(3, texts.stream().mapToInt(String::length).max().orElseThrow());
    texts.replaceAll(
        text -> right ? StringUtils.leftPad(text, width) : StringUtils.rightPad(text, width));
    texts.add(1, "-".repeat(width - 1) + (right ? ":" : "-"));
    columns.put(heading, texts);
    return this;
  }

  /** A cell may hold a user's text, which must neither end it nor steer the terminal. */
  private static String plain(String text) {
    return text.replaceAll("\\p{Cc}", " ").replace("|", "\\|");
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < rows.size() + 2; i++) {
      int line = i;
      lines.add(
          columns.values().stream()
              .map(column -> column.get(line))
              .collect(Collectors.joining(" | ", "| ", " |")));
    }
    return String.join("\n", lines);
  }
}
