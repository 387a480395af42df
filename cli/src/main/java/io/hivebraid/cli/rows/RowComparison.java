package io.hivebraid.cli.rows;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Decides whether two results agree. Floating-point sums depend on the order of their terms, so
 * FLOAT and DOUBLE values may differ slightly; all other values must be equal.
 */
public final class RowComparison {
  /** Relative to the larger value, and absolute below 1, where terms may have cancelled. */
  private static final double DOUBLE_TOLERANCE = 1e-9;

  private static final double FLOAT_TOLERANCE = 1e-6;
  private static final int ROWS_SHOWN = 5;

  private RowComparison() {}

  /** Describes how {@code actual} differs from {@code expected}, or is empty if they agree. */
  public static Optional<String> difference(
      ResultRows expected, ResultRows actual, boolean ordered) {
    return asBags(expected.values(), actual.values())
        .or(() -> ordered ? inOrder(expected.values(), actual.values()) : Optional.empty());
  }

  private static Optional<String> inOrder(List<List<Object>> expected, List<List<Object>> actual) {
    for (int i = 0; i < expected.size(); i++) {
      if (!close(expected.get(i), actual.get(i))) {
        return Optional.of(
            "the same rows in another order, first at row %d\n  expected: %s\n  actual:   %s"
                .formatted(
                    i + 1, ResultRows.line(expected.get(i)), ResultRows.line(actual.get(i))));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> asBags(List<List<Object>> expected, List<List<Object>> actual) {
    Map<List<Object>, List<List<Object>>> unmatched = new LinkedHashMap<>();
    for (List<Object> row : sorted(actual)) {
      unmatched.computeIfAbsent(exactPart(row), key -> new LinkedList<>()).add(row);
    }
    List<List<Object>> missing = new ArrayList<>();
    for (List<Object> row : sorted(expected)) {
      if (!removeMatch(unmatched.getOrDefault(exactPart(row), List.of()), row)) {
        missing.add(row);
      }
    }
    List<List<Object>> extra = unmatched.values().stream().flatMap(List::stream).toList();
    if (missing.isEmpty() && extra.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "expected %d rows, got %d".formatted(expected.size(), actual.size())
            + sample("missing", missing)
            + sample("unexpected", extra));
  }

  /** Sorted alike on both sides, a row's match is nearly always the first candidate. */
  private static List<List<Object>> sorted(List<List<Object>> rows) {
    return rows.stream().sorted(Comparator.comparingDouble(RowComparison::firstInexact)).toList();
  }

  private static double firstInexact(List<Object> row) {
    for (Object value : row) {
      if (value instanceof Number number) {
        return number.doubleValue();
      }
    }
    return 0;
  }

  private static List<Object> exactPart(List<Object> row) {
    return row.stream().map(value -> value instanceof Number ? value.getClass() : value).toList();
  }

  private static boolean removeMatch(List<List<Object>> candidates, List<Object> row) {
    for (Iterator<List<Object>> each = candidates.iterator(); each.hasNext(); ) {
      if (close(each.next(), row)) {
        each.remove();
        return true;
      }
    }
    return false;
  }

  private static boolean close(List<Object> left, List<Object> right) {
    for (int i = 0; i < left.size(); i++) {
      if (!closeValues(left.get(i), right.get(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean closeValues(Object left, Object right) {
    if (Objects.equals(left, right)) {
      return true;
    }
    if (!(left instanceof Number first && right instanceof Number second)) {
      return false;
    }
    double a = first.doubleValue();
    double b = second.doubleValue();
    double tolerance = left instanceof Float ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
    double magnitude = Math.max(1, Math.max(Math.abs(a), Math.abs(b)));
    return Double.isFinite(magnitude) && Math.abs(a - b) <= tolerance * magnitude;
  }

  private static String sample(String label, List<List<Object>> rows) {
    StringBuilder text = new StringBuilder();
    rows.stream()
        .limit(ROWS_SHOWN)
        .forEach(
            row -> text.append("\n  ").append(label).append(": ").append(ResultRows.line(row)));
    if (rows.size() > ROWS_SHOWN) {
      text.append("\n  and %d more %s".formatted(rows.size() - ROWS_SHOWN, label));
    }
    return text.toString();
  }
}
