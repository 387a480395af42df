package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.data.Buckets;
import java.util.Arrays;

/** One input's rows in key order, with a {@link TrieLevel} for each of its attributes. */
final class Trie {
  private final int[] rows;
  private final TrieLevel[] levels;
  private final Span matches = new Span();

  /**
   * Indexes an input's live rows.
   *
   * @param attributes the input's attributes, in the order in which the join binds them
   */
  Trie(KeyCodes codes, int input, int[] attributes) {
    int[] sorted = codes.liveRows(input);
    for (int level = attributes.length - 1; level >= 0; level--) {
      int attribute = attributes[level];
      int[] keys = gather(codes.codes(input, attribute), sorted);
      sorted = new Buckets(keys, sorted, sorted.length, codes.codeCount(attribute)).rows();
    }
    rows = sorted;

    // For each row, the first level at which it differs from the row before.
    int[] firstChange = new int[rows.length];
    Arrays.fill(firstChange, 1, rows.length, attributes.length);
    for (int level = attributes.length - 1; level >= 0; level--) {
      int[] code = codes.codes(input, attributes[level]);
      for (int i = 1; i < rows.length; i++) {
        firstChange[i] = code[rows[i]] == code[rows[i - 1]] ? firstChange[i] : level;
      }
    }
    levels = new TrieLevel[attributes.length];
    for (int level = attributes.length - 1; level >= 0; level--) {
      int attribute = attributes[level];
      levels[level] =
          newLevel(level, firstChange, codes.codes(input, attribute), codes.codeCount(attribute));
    }
    levels[0].openAll();
  }

  /** The row numbers in key order. */
  int[] rows() {
    return rows;
  }

  TrieLevel level(int level) {
    return levels[level];
  }

  /** Once every level is bound, the places in {@link #rows} of the rows with those keys. */
  Span matches() {
    return matches;
  }

  private TrieLevel newLevel(int level, int[] firstChange, int[] code, int codeCount) {
    boolean last = level == levels.length - 1;
    int nodes = 0;
    for (int change : firstChange) {
      nodes += change <= level ? 1 : 0;
    }
    int[] keys = new int[nodes];
    int[] firstChild = new int[nodes + 1];
    int node = 0;
    int children = 0;
    for (int i = 0; i < rows.length; i++) {
      if (firstChange[i] <= level) {
        keys[node] = code[rows[i]];
        firstChild[node++] = children;
      }
      // Below the last level, every row is a child: that keeps duplicates.
      children += firstChange[i] <= level + 1 ? 1 : 0;
    }
    firstChild[nodes] = children;
    return new TrieLevel(keys, firstChild, codeCount, last ? matches : levels[level + 1].open());
  }

  private static int[] gather(int[] values, int[] indexes) {
    int[] gathered = new int[indexes.length];
    for (int i = 0; i < gathered.length; i++) {
      gathered[i] = values[indexes[i]];
    }
    return gathered;
  }
}
