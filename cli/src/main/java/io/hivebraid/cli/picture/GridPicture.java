package io.hivebraid.cli.picture;

import static j2html.TagCreator.tag;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The cells of a multiway join: two dimensions as a square, and the others as a row of squares. */
final class GridPicture {
  private static final int CELL = 10;
  private static final int GAP = 8;

  /** A larger grid is cut off. Its caption still gives the true size. */
  private static final int MOST_SLICES = 12;

  private static final int MOST_SQUARES = 6;

  private final Map<String, Integer> shares;
  private final int columns;
  private final int rows;
  private final int squares;

  GridPicture(Map<String, Integer> shares) {
    this.shares = shares;
    List<Integer> slices = List.copyOf(shares.values());
    columns = slices.isEmpty() ? 0 : Math.min(MOST_SLICES, slices.get(0));
    rows = slices.size() < 2 ? Math.min(1, columns) : Math.min(MOST_SLICES, slices.get(1));
    squares = Math.min(MOST_SQUARES, slices.stream().skip(2).reduce(1, (a, b) -> a * b));
  }

  String caption() {
    return shares.entrySet().stream()
        .map(Object::toString)
        .collect(Collectors.joining(" × ", "grid ", ""));
  }

  double width() {
    return squares * (columns * CELL + GAP) - GAP;
  }

  double height() {
    return rows == 0 ? 0 : rows * CELL + GAP;
  }

  List<DomContent> cells(double left, double top) {
    List<DomContent> cells = new ArrayList<>();
    for (int column = 0; column < squares * columns; column++) {
      for (int row = 0; row < rows; row++) {
        cells.add(
            tag("rect")
                .withClass("cell")
                .attr("x", left + column * CELL + column / columns * GAP)
                .attr("y", top + GAP + row * CELL)
                .attr("width", CELL)
                .attr("height", CELL));
      }
    }
    return cells;
  }
}
