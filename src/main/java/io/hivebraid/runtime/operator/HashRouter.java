package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Hashes;
import io.hivebraid.runtime.data.Pipe;

/** Sends each row to the one cell that its key hashes to. */
public final class HashRouter implements Router {
  private static final long serialVersionUID = 1L;

  private final int[] keys;

  public HashRouter(int[] keys) {
    this.keys = keys.clone();
  }

  @Override
  public Pipe open(int cells, Target out) {
    return Pipe.of(
        rows -> out.accept(rows, new Buckets(Hashes.buckets(rows, keys, 0, cells), cells)),
        () -> {});
  }

  @Override
  public int replication() {
    return 1;
  }

  @Override
  public int[] splitKeys() {
    return keys;
  }
}
