package io.hivebraid.runtime.data;

import com.google.common.primitives.Ints;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Looks keys up in a table only once for each number that another table has given their rows. */
public final class Renumbering {
  private static final int UNKNOWN = 0;
  private static final int ASKED = 1;

  /** Lifts each answer, even {@link KeyTable#ABSENT}, above those two. */
  private static final int LIFT = 3;

  private final BiFunction<Chunk, int[], int[]> lookUp;
  private Object series;
  private int[] answers = {};

  /** For a table's {@link KeyTable#add}, or its {@link KeyTable#find} if it no longer grows. */
  public Renumbering(BiFunction<Chunk, int[], int[]> lookUp) {
    this.lookUp = lookUp;
  }

  /** What the table says of each row, given a numbering that decides the keys, or null. */
  public int[] apply(Chunk rows, int[] keys, Numbering given) {
    if (given == null) {
      return lookUp.apply(rows, keys);
    }
    answers = series == given.series ? answers : new int[0];
    answers = Ints.ensureCapacity(answers, given.count, given.count / 2);
    series = given.series;
    int[] theirs = given.numbers;
    int[] asked = new int[rows.size()];
    int count = 0;
    for (int row = 0; row < asked.length; row++) {
      int answer = answers[theirs[row]];
      answers[theirs[row]] = Math.max(answer, ASKED);
      asked[count] = row;
      count += answer == UNKNOWN ? 1 : 0;
    }
    // Copying most of the keys would cost more than looking them all up.
    boolean asksAll = count > asked.length / 2;
    int[] found =
        asksAll
            ? lookUp.apply(rows, keys)
            : lookUp.apply(
                rows.project(keys).select(asked, 0, count),
                IntStream.range(0, keys.length).toArray());
    for (int i = 0; i < count; i++) {
      answers[theirs[asked[i]]] = found[asksAll ? asked[i] : i] + LIFT;
    }
    if (asksAll) {
      return found;
    }
    int[] ours = new int[asked.length];
    for (int row = 0; row < ours.length; row++) {
      ours[row] = answers[theirs[row]] - LIFT;
    }
    return ours;
  }

  public long bytes() {
    return (long) answers.length * Integer.BYTES;
  }
}
