package io.hivebraid.cli.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hivebraid.cli.text.Figures;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A plan as boxes and arrows. Each box comes after those that feed it. */
public record ParsedOutline(List<Box> boxes, List<Arrow> arrows) {
  /**
   * A scan, or what runs behind one shuffle.
   *
   * @param name of its vertex or job
   * @param group shared by the boxes of one rewrite, before and after; 0 outside any
   * @param shares the grid of a multiway join, as EXPLAIN gives it; or null
   */
  public record Box(int number, String name, int group, List<String> steps, String shares) {
    /** The slices along each dimension of the grid, if there is one. */
    public Map<String, Integer> grid() {
      Map<String, Integer> grid = new LinkedHashMap<>();
      SHARE
          .matcher(Objects.toString(shares, ""))
          .results()
          .forEach(share -> grid.put(share.group(1), Integer.valueOf(share.group(2))));
      return grid;
    }
  }

  /** Rows that go from one box to another, with their estimated bytes if they are shuffled. */
  public record Arrow(int from, int to, String kind, long bytes) {
    /** False for the small side of a map join and for run-time filters. */
    public boolean isShuffle() {
      return kind.equals("shuffle") || kind.equals("cells");
    }

    /** Its size or else its kind. */
    public String label() {
      return isShuffle() ? Figures.bytes(bytes) : kind;
    }
  }

  private static final Pattern SHARE = Pattern.compile("([^\\s=,]+)=(\\d+)");

  static ParsedOutline read(JsonNode text) {
    try {
      return text.isMissingNode()
          ? new ParsedOutline(List.of(), List.of())
          : new ObjectMapper().readValue(text.asText(), ParsedOutline.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For a terminal: each box with its inputs, and its steps below. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (Box box : boxes) {
      String inputs =
          arrows.stream()
              .filter(arrow -> arrow.to() == box.number())
              .map(arrow -> boxes.get(arrow.from() - 1).name() + " (" + arrow.label() + ")")
              .collect(Collectors.joining(", "));
      text.append(box.name()).append(inputs.isEmpty() ? "" : " <- " + inputs).append('\n');
      box.steps().forEach(step -> text.append(step.indent(4)));
    }
    return text.toString();
  }
}
