package io.hivebraid.runtime.multiway;

/** The children of the trie node that the search stands on. Reused, as the search moves often. */
final class Span {
  int from;
  int to;

  int size() {
    return to - from;
  }
}
