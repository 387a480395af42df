package io.hivebraid.runtime.multiway;

import java.util.Arrays;

/**
 * The nodes of a trie at one depth, each a key code. Those under the node chosen above are
 * <em>open</em>, and are in ascending order.
 *
 * <p>Open nodes are found by binary search until that has cost as much as indexing them by code
 * would. So a span that is probed often answers in one step, and indexing never dominates.
 */
final class TrieLevel {
  /** What a binary search costs, in steps of indexing or of scanning. */
  private static final int SEARCH_STEPS = 6;

  private final int[] keys;
  private final int[] firstChild;
  private final int codeCount;
  private final Span open = new Span();
  private final Span below;

  /** Never cleared: an entry counts only if it points into the open span. */
  private int[] nodeOfCode;

  private int indexedFrom = -1;
  private int visitedFrom = -1;
  private long searchSteps;

  TrieLevel(int[] keys, int[] firstChild, int codeCount, Span below) {
    this.keys = keys;
    this.firstChild = firstChild;
    this.codeCount = codeCount;
    this.below = below;
  }

  Span open() {
    return open;
  }

  void openAll() {
    open.to = keys.length;
  }

  int key(int node) {
    return keys[node];
  }

  /**
   * Starts an intersection, and says how unwelcome it is to scan this level in it. The smallest
   * span should be scanned, but one that was open last time too is better kept for probing.
   */
  long visit() {
    if (open.from == visitedFrom) {
      return (long) open.size() * SEARCH_STEPS;
    }
    visitedFrom = open.from;
    searchSteps = 0;
    return open.size();
  }

  void expectProbes(int probes) {
    searchSteps += (long) probes * SEARCH_STEPS;
    if (indexedFrom != open.from && searchSteps >= open.size()) {
      if (nodeOfCode == null) {
        nodeOfCode = new int[codeCount];
        Arrays.fill(nodeOfCode, -1);
      }
      for (int node = open.from; node < open.to; node++) {
        nodeOfCode[keys[node]] = node;
      }
      indexedFrom = open.from;
    }
  }

  /** Opens the children of a node. */
  void enter(int node) {
    below.from = firstChild[node];
    below.to = firstChild[node + 1];
  }

  /** Enters the open node with the given key, if there is one. */
  boolean enterKey(int key) {
    int node =
        indexedFrom == open.from
            ? nodeOfCode[key]
            : Arrays.binarySearch(keys, open.from, open.to, key);
    if (node < open.from || node >= open.to) {
      return false;
    }
    enter(node);
    return true;
  }

  /**
   * Skips the nodes of another level whose keys are known not to be open here. This is the join's
   * innermost loop.
   *
   * @return the first node from {@code start} on that may match, or {@code end}
   */
  int skipMisses(TrieLevel scanned, int start, int end) {
    if (indexedFrom != open.from) {
      return start;
    }
    int[] candidates = scanned.keys;
    int[] index = nodeOfCode;
    int first = open.from;
    int last = open.to - 1;
    for (int node = start; node < end; node++) {
      int found = index[candidates[node]];
      // One branch for both bounds: stale entries fall on either side at random.
      if (((found - first) | (last - found)) >= 0) {
        return node;
      }
    }
    return end;
  }
}
