package io.hivebraid.multiway;

import io.hivebraid.multiway.graph.Attribute;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.runtime.multiway.JoinKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Some parts of a join graph that meet in one shuffle, and the keys on which they do. A part is a
 * relation or the join of several. Attributes that exactly the same parts have are one key.
 */
final class JoinGroup {
  private final long[] parts;
  private final List<List<Attribute>> keys;

  /** For each key, the parts that have it, as bits. */
  private final long[] holders;

  JoinGroup(JoinGraph graph, long[] parts) {
    this.parts = parts.clone();
    Map<Long, List<Attribute>> byHolders = new LinkedHashMap<>();
    for (Attribute attribute : graph.attributes()) {
      long having = 0;
      for (int part = 0; part < parts.length; part++) {
        having |= (attribute.holders() & parts[part]) == 0 ? 0 : 1L << part;
      }
      if (Long.bitCount(having) > 1) {
        byHolders.computeIfAbsent(having, same -> new ArrayList<>()).add(attribute);
      }
    }
    keys = new ArrayList<>(byHolders.values());
    holders = byHolders.keySet().stream().mapToLong(Long::longValue).toArray();
  }

  /** Every relation of a graph as a part of its own. */
  static JoinGroup ofAll(JoinGraph graph) {
    return new JoinGroup(
        graph, IntStream.range(0, graph.relations().size()).mapToLong(i -> 1L << i).toArray());
  }

  int size() {
    return parts.length;
  }

  long part(int part) {
    return parts[part];
  }

  long[] parts() {
    return parts.clone();
  }

  long relations() {
    return Arrays.stream(parts).sum();
  }

  List<List<Attribute>> keys() {
    return Collections.unmodifiableList(keys);
  }

  int[] partsWith(int key) {
    return IntStream.range(0, size()).filter(part -> (holders[key] >> part & 1) != 0).toArray();
  }

  int partWith(int relation) {
    return IntStream.range(0, size())
        .filter(part -> (parts[part] >> relation & 1) != 0)
        .findFirst()
        .getAsInt();
  }

  /** The columns in which a part holds its keys. */
  List<String> keyColumns(int part) {
    return keys.stream()
        .flatMap(List::stream)
        .map(attribute -> attribute.columnIn(parts[part]))
        .filter(Objects::nonNull)
        .distinct()
        .collect(Collectors.toList());
  }

  /** Whether one key is in every part, so that no row needs to be replicated. */
  boolean hasCommonKey() {
    return Arrays.stream(holders).anyMatch(having -> Long.bitCount(having) == size());
  }

  boolean isConnected() {
    return connectedOrder((1L << size()) - 1).size() == size();
  }

  /**
   * The parts that lie on cycles, each sharing a key with one before it. They are what is left when
   * parts are taken away for as long as one has all its shared keys in common with a single other.
   */
  List<Integer> cyclicCore() {
    long core = (1L << size()) - 1;
    for (long before = 0; before != core; ) {
      before = core;
      for (int part = 0; part < size(); part++) {
        long others = core & ~(1L << part);
        long witnesses = others;
        for (long having : holders) {
          witnesses &= (having >> part & 1) != 0 && (having & others) != 0 ? having : others;
        }
        core = witnesses != 0 || others == 0 ? others : core;
      }
    }
    return connectedOrder(core);
  }

  /** Where the keys stand among the columns of each part. */
  JoinKeys joinKeys(List<List<String>> columns) {
    int[][][] positions = new int[size()][keys.size()][0];
    for (int key = 0; key < keys.size(); key++) {
      for (int part : partsWith(key)) {
        positions[part][key] =
            keys.get(key).stream()
                .mapToInt(attribute -> columns.get(part).indexOf(attribute.columnIn(parts[part])))
                .toArray();
      }
    }
    return new JoinKeys(positions);
  }

  private List<Integer> connectedOrder(long among) {
    List<Integer> order = new ArrayList<>();
    long left = among;
    long adjacent = Long.lowestOneBit(among);
    while ((adjacent & left) != 0) {
      long next = Long.lowestOneBit(adjacent & left);
      order.add(Long.numberOfTrailingZeros(next));
      left &= ~next;
      for (long having : holders) {
        adjacent |= (having & next) == 0 ? 0 : having;
      }
    }
    return order;
  }
}
