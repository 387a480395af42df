package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.data.Repeats;
import io.hivebraid.runtime.skew.Bypass;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Aggregates rows before a shuffle, for as long as that shrinks them. It never spills: a full table
 * is sent on, and where keys seldom repeat each row is sent as a group of its own.
 */
final class Combiner implements Pipe {
  /** For each row of a table that did not pay, this many pass before the next try. */
  private static final int PATIENCE = 16;

  private final int[] keys;
  private final List<Accumulator.Factory> functions;
  private final long mostBytes;
  private final ChunkSink out;
  private final GroupNumbers numbers;
  private KeyTable groups;
  private GroupStates states;
  private long rowsHeld;

  /** Null unless the table has stopped paying. */
  private Bypass bypass;

  Combiner(
      GroupNumbers numbers, List<Accumulator.Factory> functions, long mostBytes, ChunkSink out) {
    this.numbers = numbers;
    this.keys = numbers.keys;
    this.functions = functions;
    this.mostBytes = mostBytes;
    this.out = out;
  }

  @Override
  public void accept(Chunk rows) throws HiveException {
    if (bypass != null && bypass.isOver()) {
      bypass = null;
      finish();
    }
    if (bypass == null) {
      combine(rows);
    } else {
      bypass.split(rows, this::combine, this::pass);
    }
  }

  private void pass(Chunk rows) throws HiveException {
    GroupStates single = new GroupStates(functions);
    single.add(rows, IntStream.range(0, rows.size()).toArray(), rows.size());
    single.emit(rows.project(keys), out);
  }

  private void combine(Chunk rows) throws HiveException {
    if (groups == null) {
      groups = new KeyTable(keys.length);
      states = new GroupStates(functions);
    }
    int known = groups.size();
    int[] groupOf = numbers.add(rows, groups);
    states.add(rows, groupOf, groups.size());
    rowsHeld += rows.size();
    if (Repeats.failTrial(rowsHeld, known, groups.size())
        || groups.bytes() + numbers.bytes() + states.bytes() > mostBytes) {
      if (bypass == null && !Repeats.paid(rowsHeld, groups.size())) {
        bypass = new Bypass(keys, PATIENCE * rowsHeld);
      }
      finish();
    }
  }

  @Override
  public void finish() throws HiveException {
    if (groups != null) {
      states.emit(groups.keys(), out);
    }
    numbers.forget();
    groups = null;
    states = null;
    rowsHeld = 0;
  }
}
