package io.hivebraid.runtime.aggregate;

import com.google.common.primitives.Ints;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.Numbering;
import io.hivebraid.runtime.data.Renumbering;
import java.util.List;

/**
 * Finds the groups of one grouping set. Rows that share a group in a finer set share one here too,
 * so where that set has just had the same rows, only those of its new groups are looked up.
 */
final class GroupNumbers {
  final int[] keys;

  /** Null if no earlier set has all these keys. */
  private final GroupNumbers finer;

  /** Null while the table is empty. */
  private Renumbering renumbering;

  private Object series;
  private Chunk latestRows;
  private Numbering latest;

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
    if (renumbering == null) {
      renumbering = new Renumbering(table::add);
      series = new Object();
    }
    int[] numbers =
        renumbering.apply(
            rows, keys, finer != null && finer.latestRows == rows ? finer.latest : null);
    latestRows = rows;
    latest = new Numbering(series, numbers, table.size());
    return numbers;
  }

  long bytes() {
    return renumbering == null ? 0 : renumbering.bytes();
  }

  /** Says that the table has been emptied. */
  void forget() {
    renumbering = null;
    latestRows = null;
    latest = null;
  }
}
