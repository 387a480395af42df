package io.hivebraid.runtime.aggregate;

import com.google.common.primitives.Ints;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the groups of one grouping set. Rows that share a group in a finer set share one here too,
 * so where that set has just had the same rows, only those of its new groups are looked up.
 */
final class GroupNumbers {
  final int[] keys;

  /** Null if no earlier set has all these keys. */
  private final GroupNumbers finer;

  /** For each of the finer set's groups, the number here plus one; zero if not yet known. */
  private int[] known = {};

  private int knownRound;

  /** How often the numbering has begun anew. */
  private int round;

  private Chunk latestRows;
  private int[] latest;
  private int groups;

  /** For some key columns, given the sets that get each chunk before this one, finest first. */
  GroupNumbers(int[] keys, List<GroupNumbers> earlier) {
    this.keys = keys;
    finer =
        earlier.stream()
            .filter(set -> Ints.asList(set.keys).containsAll(Ints.asList(keys)))
            .reduce((first, last) -> last)
            .orElse(null);
  }

  /** As {@link KeyTable#add}. The table stays the same until {@link #forget}. */
  int[] add(Chunk rows, KeyTable table) {
    latest =
        finer != null && finer.latestRows == rows ? byFiner(rows, table) : table.add(rows, keys);
    latestRows = rows;
    groups = table.size();
    return latest;
  }

  private int[] byFiner(Chunk rows, KeyTable table) {
    if (knownRound != finer.round) {
      known = new int[0];
      knownRound = finer.round;
    }
    known = Ints.ensureCapacity(known, finer.groups, finer.groups / 2);
    int[] fine = finer.latest;
    int[] unknown = new int[fine.length];
    int count = 0;
    for (int row = 0; row < fine.length; row++) {
      unknown[count] = row;
      count += known[fine[row]] == 0 ? 1 : 0;
    }
    if (count > fine.length / 2) {
      // Copying so many keys would cost more than looking them all up.
      int[] numbers = table.add(rows, keys);
      for (int row = 0; row < fine.length; row++) {
        known[fine[row]] = numbers[row] + 1;
      }
      return numbers;
    }
    int[] found =
        table.add(
            rows.project(keys).select(unknown, 0, count),
            IntStream.range(0, keys.length).toArray());
    for (int i = 0; i < count; i++) {
      known[fine[unknown[i]]] = found[i] + 1;
    }
    int[] numbers = new int[fine.length];
    Arrays.setAll(numbers, row -> known[fine[row]] - 1);
    return numbers;
  }

  long bytes() {
    return (long) known.length * Integer.BYTES;
  }

  /** Says that the table has been emptied. */
  void forget() {
    round++;
    known = new int[0];
    latestRows = null;
    latest = null;
  }
}
