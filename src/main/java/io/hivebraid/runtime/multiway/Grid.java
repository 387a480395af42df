package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Hashes;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * The cells of a replicated join. Part of the plan, so all mappers agree on it.
 *
 * <p>There is one dimension for each attribute, then one for each input, along which that input
 * alone is spread by the rest of its row. The latter serve where keys are too few or too heavy to
 * spread it.
 *
 * <p>Without heavy keys the grid is one {@link Zone}. With them, it has a zone for each way to give
 * every attribute either one of its heavy keys or its other keys. A result row belongs to one zone,
 * and its input rows meet in one cell of that zone, so it is made exactly once.
 */
public final class Grid implements Serializable {
  /** In place of a heavy key's number: all the keys that are not heavy. */
  public static final int ORDINARY = -1;

  private static final long serialVersionUID = 1L;

  /** A block of cells with shares of its own. */
  public static final class Zone implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int[] heavy;
    private final int[] shares;

    /**
     * Describes a zone.
     *
     * @param heavy for each attribute, the number of a heavy key or {@link #ORDINARY}
     * @param shares for each dimension, the number of slices
     */
    public Zone(int[] heavy, int[] shares) {
      this.heavy = heavy.clone();
      this.shares = shares.clone();
    }

    public int heavy(int attribute) {
      return heavy[attribute];
    }

    public int share(int dimension) {
      return shares[dimension];
    }

    public int cells() {
      return Arrays.stream(shares).reduce(1, Math::multiplyExact);
    }

    public boolean isOrdinary() {
      return Arrays.stream(heavy).allMatch(key -> key == ORDINARY);
    }
  }

  private final JoinKeys keys;
  private final long[][] heavyKeys;
  private final Zone[] zones;

  /**
   * Lays zones end to end.
   *
   * @param heavyKeys for each attribute, the {@link #names} of its heavy keys
   */
  public Grid(JoinKeys keys, long[][] heavyKeys, List<Zone> zones) {
    this.keys = keys;
    this.heavyKeys = heavyKeys.clone();
    this.zones = zones.toArray(new Zone[0]);
    long needed = Arrays.stream(heavyKeys).mapToLong(h -> h.length + 1).reduce(1, (a, b) -> a * b);
    long given = zones.stream().map(zone -> Arrays.toString(zone.heavy)).distinct().count();
    if (given != needed || given != zones.size()) {
      throw new IllegalArgumentException(
          "the heavy keys need " + needed + " different zones, not " + zones.size());
    }
  }

  /** A number for each row's key. Two keys that happen to share one only share their zones. */
  public static long[] names(Chunk rows, int[] columns) {
    return Hashes.of(rows, columns, GridRouter.SEED - 1);
  }

  public JoinKeys keys() {
    return keys;
  }

  public long[] heavyKeys(int attribute) {
    return heavyKeys[attribute];
  }

  public List<Zone> zones() {
    return Arrays.asList(zones);
  }

  public int cells() {
    return zones().stream().mapToInt(Zone::cells).sum();
  }

  public int dimensions() {
    return keys.attributes() + keys.inputs();
  }

  /** Whether an input's rows have a place of their own along a dimension. */
  boolean places(int input, int dimension) {
    return dimension < keys.attributes()
        ? keys.has(input, dimension)
        : dimension == keys.attributes() + input;
  }

  /** The number of a zone's cells that get each of the input's rows in that zone. */
  public int copies(int input, Zone zone) {
    int copies = 1;
    for (int dimension = 0; dimension < dimensions(); dimension++) {
      copies *= places(input, dimension) ? 1 : zone.share(dimension);
    }
    return copies;
  }

  /** The number of cells that get a row whose keys fall in the given zone. */
  public int replication(int input, Zone home) {
    int[] own = keys.attributesOf(input);
    return zones().stream()
        .filter(zone -> Arrays.stream(own).allMatch(a -> zone.heavy(a) == home.heavy(a)))
        .mapToInt(zone -> copies(input, zone))
        .sum();
  }
}
