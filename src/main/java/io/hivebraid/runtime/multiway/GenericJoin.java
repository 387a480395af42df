package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.store.Workspace;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Joins inputs held in memory, one attribute at a time instead of one input at a time (the generic
 * join of Ngo, Ré and Rudra). Each attribute takes the keys on which all its inputs agree, given
 * the attributes before it. An intersection costs about as much as its smallest set, which bounds
 * the work by the largest result that inputs of these sizes could have. No pairwise result exists.
 */
final class GenericJoin {
  private static final int STEPS_PER_HEARTBEAT = 1 << 20;

  private final JoinKeys keys;
  private final Chunk[] inputs;
  private final OutputColumns output;
  private final Workspace workspace;
  private final ChunkSink out;

  /** For each attribute in binding order, its level in the trie of each input that has it. */
  private TrieLevel[][] levels;

  private ResultWriter results;
  private long steps;

  GenericJoin(
      JoinKeys keys, Chunk[] inputs, OutputColumns output, Workspace workspace, ChunkSink out) {
    this.keys = keys;
    this.inputs = inputs;
    this.output = output;
    this.workspace = workspace;
    this.out = out;
  }

  void run() throws HiveException {
    if (index()) {
      bind(0);
      results.flush();
    }
  }

  /** Builds the tries, unless some input has no row that can match. */
  private boolean index() throws HiveException {
    KeyCodes codes = new KeyCodes(keys, inputs);
    if (codes.isEmpty()) {
      return false;
    }
    int[] order = bindingOrder(codes);
    Trie[] tries = new Trie[inputs.length];
    for (int i = 0; i < tries.length; i++) {
      workspace.progress();
      int input = i;
      tries[i] = new Trie(codes, i, IntStream.of(order).filter(a -> keys.has(input, a)).toArray());
    }
    int[] depthIn = new int[tries.length];
    levels = new TrieLevel[order.length][];
    for (int depth = 0; depth < order.length; depth++) {
      int[] holders = keys.inputsWith(order[depth]);
      levels[depth] = new TrieLevel[holders.length];
      Arrays.setAll(levels[depth], i -> tries[holders[i]].level(depthIn[holders[i]]++));
    }
    results = new ResultWriter(inputs, tries, output, workspace, out);
    return true;
  }

  /**
   * Any order is right. A good one binds next the attribute that the most bound inputs constrain,
   * then the one in the most inputs, then the one with the fewest keys.
   */
  private int[] bindingOrder(KeyCodes codes) {
    int[] order = new int[keys.attributes()];
    boolean[] bound = new boolean[order.length];
    boolean[] reached = new boolean[inputs.length];
    Comparator<Integer> promise =
        Comparator.<Integer>comparingLong(
                a -> IntStream.of(keys.inputsWith(a)).filter(input -> reached[input]).count())
            .thenComparingInt(a -> keys.inputsWith(a).length)
            .thenComparingInt(a -> -codes.codeCount(a));
    for (int depth = 0; depth < order.length; depth++) {
      int next = IntStream.range(0, order.length).filter(a -> !bound[a]).boxed().max(promise).get();
      order[depth] = next;
      bound[next] = true;
      for (int input : keys.inputsWith(next)) {
        reached[input] = true;
      }
    }
    return order;
  }

  private void bind(int depth) throws HiveException {
    if (depth == levels.length) {
      results.addMatches();
      return;
    }
    TrieLevel[] sets = levels[depth];
    moveCheapestFirst(sets);
    TrieLevel scanned = sets[0];
    int start = scanned.open().from;
    int end = scanned.open().to;
    for (int i = 1; i < sets.length; i++) {
      sets[i].expectProbes(end - start);
    }
    for (int node = sets[1].skipMisses(scanned, start, end);
        node < end;
        node = sets[1].skipMisses(scanned, node + 1, end)) {
      if (othersEnter(sets, scanned.key(node))) {
        scanned.enter(node);
        bind(depth + 1);
      }
    }
    steps += end - start;
    if (steps > STEPS_PER_HEARTBEAT) {
      steps = 0;
      workspace.progress();
    }
  }

  private static void moveCheapestFirst(TrieLevel[] sets) {
    long least = sets[0].visit();
    for (int i = 1; i < sets.length; i++) {
      TrieLevel set = sets[i];
      long cost = set.visit();
      if (cost < least) {
        least = cost;
        sets[i] = sets[0];
        sets[0] = set;
      }
    }
  }

  private static boolean othersEnter(TrieLevel[] sets, int key) {
    for (int i = 1; i < sets.length; i++) {
      if (!sets[i].enterKey(key)) {
        return false;
      }
    }
    return true;
  }
}
