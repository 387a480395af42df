package io.hivebraid.runtime.data;

/**
 * Numbers distinct keys from 0 in order of arrival: an open-addressing hash table that works on
 * whole chunks. NULL is a value like any other here; callers that want it to match nothing say so.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  /** Independent of the seeds that choose cells and their pieces, whose rows agree on those. */
  private static final int SEED = -2;

  /** A table this small stays in the cache, so it is kept emptier: each collision is a branch. */
  private static final int CACHED_SLOTS = 1 << 16;

  private final Column[] keys;

  /** Each slot is the high half of a key's hash, then its number plus one; zero when free. */
  private long[] slots = new long[256];

  private int size;

  /** A table for keys of the given number of columns. */
  public KeyTable(int width) {
    keys = new Column[width];
  }

  public int size() {
    return size;
  }

  public long bytes() {
    return size == 0 ? 0 : (long) slots.length * Long.BYTES + keys().bytes();
  }

  /** The keys, one row for each number. The table must not be empty. */
  public Chunk keys() {
    return new Chunk(keys, size);
  }

  /** The number of each row's key, giving new keys the next numbers. */
  public int[] add(Chunk rows, int[] columns) {
    for (int i = 0; i < keys.length && size == 0; i++) {
      keys[i] = rows.column(columns[i]).blank(64);
    }
    return lookUp(rows, columns, true);
  }

  /** Where each new key came first, given what {@link #add} returned and the size before it. */
  public static int[] firstRows(int[] numbers, int known) {
    int[] rows = new int[numbers.length];
    int count = 0;
    for (int row = 0; row < numbers.length; row++) {
      if (numbers[row] == known + count) {
        rows[count++] = row;
      }
    }
    return rows;
  }

  /** The number of each row's key, or {@link #ABSENT}. */
  public int[] find(Chunk rows, int[] columns) {
    return lookUp(rows, columns, false);
  }

  private int[] lookUp(Chunk rows, int[] columns, boolean insert) {
    long[] hashes = Hashes.of(rows, columns, SEED);
    Chunk probe = rows.project(columns);
    if (isPlainLong(probe)) {
      return lookUpLongs(hashes, probe, insert);
    }
    // An equal hash nearly always means an equal key, so keys are compared a column at a time.
    int[] numbers = findHashes(hashes);
    boolean areRight = true;
    for (int i = 0; i < keys.length && size > 0; i++) {
      areRight &= keys[i].same(numbers, probe.column(i));
    }
    if (insert || !areRight) {
      settle(hashes, probe, numbers, areRight, insert);
    }
    return numbers;
  }

  private int[] findHashes(long[] hashes) {
    int[] numbers = new int[hashes.length];
    int mask = slots.length - 1;
    for (int row = 0; row < numbers.length; row++) {
      int hash = (int) (hashes[row] >>> 32);
      int index = hash & mask;
      long slot = slots[index];
      while (slot != 0 && (int) (slot >>> 32) != hash) {
        index = (index + 1) & mask;
        slot = slots[index];
      }
      numbers[row] = (int) slot - 1;
    }
    return numbers;
  }

  /** Looks, row by row, for the keys that were not found, or for all if one was mistaken. */
  private void settle(long[] hashes, Chunk probe, int[] numbers, boolean areRight, boolean insert) {
    int stored = size;
    int[] newRows = null;
    for (int row = 0; row < numbers.length; row++) {
      if (areRight && numbers[row] != ABSENT) {
        continue;
      }
      int hash = (int) (hashes[row] >>> 32);
      int mask = slots.length - 1;
      int index = hash & mask;
      long slot = slots[index];
      for (; slot != 0; slot = slots[index]) {
        int number = (int) slot - 1;
        if ((int) (slot >>> 32) == hash
            && (number < stored
                ? same(keys(), number, probe, row)
                : same(probe, newRows[number - stored], probe, row))) {
          break;
        }
        index = (index + 1) & mask;
      }
      if (slot == 0 && insert) {
        newRows = newRows == null ? new int[numbers.length - row] : newRows;
        newRows[size - stored] = row;
      }
      numbers[row] = slot == 0 && insert ? insert(index, hash) : (int) slot - 1;
    }
    for (int i = 0; i < keys.length && size > stored; i++) {
      keys[i].add(probe.column(i), newRows, 0, size - stored);
    }
  }

  private boolean isPlainLong(Chunk probe) {
    return keys.length == 1
        && keys[0] instanceof LongColumn
        && !keys[0].hasNulls()
        && !probe.column(0).hasNulls();
  }

  /** The commonest key, compared without a call for each row. */
  private int[] lookUpLongs(long[] hashes, Chunk probe, boolean insert) {
    LongColumn held = (LongColumn) keys[0];
    long[] values = ((LongColumn) probe.column(0)).values;
    int[] numbers = new int[hashes.length];
    for (int row = 0; row < numbers.length; row++) {
      int hash = (int) (hashes[row] >>> 32);
      int mask = slots.length - 1;
      int index = hash & mask;
      long slot = slots[index];
      while (slot != 0 && held.values[(int) slot - 1] != values[row]) {
        index = (index + 1) & mask;
        slot = slots[index];
      }
      if (slot == 0 && insert) {
        held.add(values[row]);
      }
      numbers[row] = slot == 0 && insert ? insert(index, hash) : (int) slot - 1;
    }
    return numbers;
  }

  private static boolean same(Chunk one, int row, Chunk other, int otherRow) {
    for (int i = 0; i < one.width(); i++) {
      if (!one.column(i).same(row, other.column(i), otherRow)) {
        return false;
      }
    }
    return true;
  }

  private int insert(int index, int hash) {
    slots[index] = (long) hash << 32 | ++size;
    if (size * (slots.length < CACHED_SLOTS ? 4 : 2) > slots.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * (old.length < CACHED_SLOTS ? 4 : 2)];
    int mask = slots.length - 1;
    for (long slot : old) {
      if (slot != 0) {
        int index = (int) (slot >>> 32) & mask;
        while (slots[index] != 0) {
          index = (index + 1) & mask;
        }
        slots[index] = slot;
      }
    }
  }
}
