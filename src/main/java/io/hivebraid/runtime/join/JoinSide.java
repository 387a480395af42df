package io.hivebraid.runtime.join;

import io.hivebraid.runtime.skew.HotKeys;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** One input of a two-way join: which of its rows can match, and by what. Part of the plan. */
public final class JoinSide implements Serializable {
  public static final int NO_FILTER = -1;
  private static final long serialVersionUID = 1L;

  final int[] keys;
  final int filter;
  final ArrayList<TypeInfo> types;
  HotKeys copied;
  int port;

  /**
   * A side.
   *
   * @param keys the key columns
   * @param filter a boolean column that must be true for a row to match, or {@link #NO_FILTER}
   * @param types the types of all columns
   */
  public JoinSide(int[] keys, int filter, List<TypeInfo> types) {
    this.keys = keys.clone();
    this.filter = filter;
    this.types = new ArrayList<>(types);
  }

  /**
   * Says that the side's rows of some keys are in several cells, only one of which may pad them.
   */
  public void isCopiedFor(HotKeys hotKeys, int ownPort) {
    copied = hotKeys.mostCopies(ownPort) > 1 ? hotKeys : null;
    port = ownPort;
  }
}
