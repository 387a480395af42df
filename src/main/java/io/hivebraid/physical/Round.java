package io.hivebraid.physical;

import io.hivebraid.runtime.codec.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** One hash aggregate of a {@link TwoRounds}. */
public final class Round {
  public final Schema input;
  public final List<AggregateCall> calls;

  /** The keys, of which the last may be left out, and then the results. */
  public final Schema output;

  private final int[] keys;

  Round(Schema input, int[] keys, List<AggregateCall> calls, Schema output) {
    this.input = input;
    this.keys = keys.clone();
    this.calls = Collections.unmodifiableList(calls);
    this.output = output;
  }

  /** One that outputs all its keys, under Hive's usual names. */
  static Round of(Schema input, int[] keys, List<AggregateCall> calls) {
    List<TypeInfo> types = new ArrayList<>(input.project(keys).types());
    calls.forEach(call -> types.add(call.result()));
    return new Round(input, keys, calls, PortColumns.numbered(types));
  }

  public int[] keys() {
    return keys.clone();
  }
}
