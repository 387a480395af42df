package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.skew.Bypass;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Keeps, of each key's rows, those with the first few distinct values in some order, and sorts
 * nothing. It never spills: when full it passes all but frequent keys for a while. So its output
 * has all leaders, and perhaps more, with those of a key in their order of arrival.
 */
public final class Leaders implements Pipe {
  /** More than this would not shrink most keys' rows, and takes too much room for each. */
  public static final int MOST_RANKS = 1000;

  /** It judges itself whenever the rows that it holds have doubled, from this many on. */
  private static final int FEW_ROWS = 1 << 16;

  /** Holding more than this share of the rows is not worth the trouble. */
  private static final double PAYING_SHARE = 0.7;

  /** For each row of a table that did not pay, this many pass before the next try. */
  private static final int PATIENCE = 16;

  private static final int BYTES_PER_KEY = 32;

  private final int[] keys;
  private final SortOrder order;
  private final int ranks;
  private final LongPredicate fits;
  private final ChunkSink out;

  private KeyTable groups;
  private ChunkBuilder held;
  private int[] groupOfHeld;

  /** For each key, how many distinct values lead, and then a held row for each, the best first. */
  private int[][] best;

  private int judgeAt;
  private long rowsSeen;

  /** Null unless the table has stopped paying. */
  private Bypass bypass;

  /**
   * An empty table.
   *
   * @param fits is told the bytes in use, and says whether they may stay
   */
  Leaders(int[] keys, SortOrder order, int ranks, LongPredicate fits, ChunkSink out) {
    this.keys = keys;
    this.order = order;
    this.ranks = ranks;
    this.fits = fits;
    this.out = out;
  }

  @Override
  public void accept(Chunk rows) throws HiveException {
    if (bypass != null && bypass.isOver()) {
      bypass = null;
      finish();
    }
    if (bypass == null) {
      hold(rows);
    } else {
      bypass.split(rows, this::hold, out);
    }
  }

  private void hold(Chunk rows) throws HiveException {
    if (groups == null) {
      groups = new KeyTable(keys.length);
      held = new ChunkBuilder(Chunk.ROWS);
      groupOfHeld = new int[0];
      best = new int[0][];
      judgeAt = FEW_ROWS;
    }
    int[] groupOf = groups.add(rows, keys);
    if (groups.size() > best.length) {
      best = Arrays.copyOf(best, 2 * groups.size());
    }
    if (held.size() + rows.size() > groupOfHeld.length) {
      groupOfHeld = Arrays.copyOf(groupOfHeld, 2 * (held.size() + rows.size()));
    }
    held.addRange(rows, 0, 0);
    Chunk view = held.view();
    for (int row = 0; row < groupOf.length; row++) {
      offer(rows, row, groupOf[row], view);
    }
    rowsSeen += rows.size();
    if (held.size() >= judgeAt || !fits.test(bytes())) {
      dropBeaten();
      judgeAt = Math.max(FEW_ROWS, 2 * held.size());
      boolean pays = held.size() < PAYING_SHARE * rowsSeen;
      if (!pays || !fits.test(bytes() + bytes() / 2)) {
        bypass = pays || bypass != null ? bypass : new Bypass(keys, PATIENCE * rowsSeen);
        finish();
      }
    }
  }

  private void offer(Chunk rows, int row, int group, Chunk view) {
    int[] leading = best[group] == null ? new int[2] : best[group];
    int count = leading[0];
    int place = count + 1;
    int comparison = count == 0 ? 1 : order.compare(rows, row, view, leading[count]);
    if (comparison > 0 && count == ranks) {
      return;
    }
    for (int low = 1, high = count; comparison < 0 && low <= high; ) {
      int middle = (low + high) >>> 1;
      int against = middle == count ? -1 : order.compare(rows, row, view, leading[middle]);
      comparison = against == 0 ? 0 : comparison;
      place = against < 0 ? middle : place;
      low = against > 0 ? middle + 1 : low;
      high = against < 0 ? middle - 1 : high;
    }
    if (comparison != 0) {
      count = Math.min(ranks, count + 1);
      leading =
          count < leading.length ? leading : Arrays.copyOf(leading, Math.min(ranks, 2 * count) + 1);
      System.arraycopy(leading, place, leading, place + 1, count - place);
      leading[0] = count;
      leading[place] = held.size();
      best[group] = leading;
    }
    groupOfHeld[held.size()] = group;
    held.add(rows, row);
  }

  private long bytes() {
    return groups.bytes()
        + (long) groups.size() * BYTES_PER_KEY
        + 2 * (held.bytes() + (long) groupOfHeld.length * Integer.BYTES);
  }

  private void dropBeaten() {
    Chunk rows = held.take();
    int[] kept = new int[rows.size()];
    int[] renumbered = new int[rows.size()];
    int count = 0;
    for (int row = 0; row < kept.length; row++) {
      int[] leading = best[groupOfHeld[row]];
      if (leading[0] < ranks || order.compare(rows, row, rows, leading[ranks]) <= 0) {
        groupOfHeld[count] = groupOfHeld[row];
        renumbered[row] = count;
        kept[count++] = row;
      }
    }
    for (int group = 0; group < groups.size(); group++) {
      for (int place = 1; place <= best[group][0]; place++) {
        best[group][place] = renumbered[best[group][place]];
      }
    }
    held.add(rows, kept, 0, count);
  }

  @Override
  public void finish() throws HiveException {
    if (groups != null) {
      dropBeaten();
      Chunk rows = held.take();
      groups = null;
      best = null;
      groupOfHeld = null;
      rowsSeen = 0;
      rows.emit(IntStream.range(0, rows.size()).toArray(), 0, rows.size(), out);
      fits.test(0);
    }
  }
}
