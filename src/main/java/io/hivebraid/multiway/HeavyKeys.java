package io.hivebraid.multiway;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.sample.KeyCounts;
import io.hivebraid.cost.sample.Sampler;
import io.hivebraid.multiway.graph.Attribute;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.graph.Relation;
import io.hivebraid.multiway.shares.SkewedKey;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.multiway.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Finds the keys that would overload a cell, in samples of the relations and in histograms. */
final class HeavyKeys {
  /** The types whose values are the same whole number in a histogram and in a router. */
  private static final List<TypeInfo> WHOLE =
      Arrays.asList(
          TypeInfoFactory.byteTypeInfo,
          TypeInfoFactory.shortTypeInfo,
          TypeInfoFactory.intTypeInfo,
          TypeInfoFactory.longTypeInfo,
          TypeInfoFactory.dateTypeInfo);

  private static final int MOST_PER_COLUMN = 16;

  private final JoinGroup group;
  private final JoinGraph graph;
  private final Sizes sizes;
  private final Sampler sampler;

  HeavyKeys(JoinGroup group, JoinGraph graph, Sizes sizes, Sampler sampler) {
    this.group = group;
    this.graph = graph;
    this.sizes = sizes;
    this.sampler = sampler;
  }

  /** The values that hold half a cell's fair share of some input, or more. */
  List<SkewedKey> find(int cells) {
    List<SkewedKey> heavy = new ArrayList<>();
    for (int key = 0; cells > 1 && key < group.keys().size(); key++) {
      int[] columns = IntStream.range(0, group.keys().get(key).size()).toArray();
      KeyTable found = new KeyTable(columns.length);
      for (int part : group.partsWith(key)) {
        Chunk sampled = counts(part, key).keys(0.5 / cells);
        Stream.of(inHistogram(part, key, 0.5 / cells), sampled)
            .filter(Objects::nonNull)
            .forEach(values -> found.add(values, columns));
      }
      if (found.size() > 0) {
        heavy.addAll(describe(key, found.keys(), Grid.names(found.keys(), columns)));
      }
    }
    return heavy;
  }

  private List<SkewedKey> describe(int key, Chunk values, long[] names) {
    double[][] fractions = new double[values.size()][group.size()];
    for (int part : group.partsWith(key)) {
      double[] sampled = counts(part, key).shares(values);
      ColumnEstimate column = sizes.key(group.part(part), group.keys().get(key).get(0));
      for (int i = 0; i < sampled.length; i++) {
        fractions[i][part] =
            sampled[i] == 0 && isWhole(key)
                ? column.shareOf(((LongColumn) values.column(0)).get(i))
                : sampled[i];
      }
    }
    return IntStream.range(0, names.length)
        .filter(i -> IntStream.range(0, values.width()).noneMatch(c -> values.column(c).isNull(i)))
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -Doubles.max(fractions[i])))
        .limit((long) MOST_PER_COLUMN * group.partsWith(key).length)
        .map(i -> new SkewedKey(key, names[i], fractions[i]))
        .collect(Collectors.toList());
  }

  private boolean isWhole(int key) {
    List<Attribute> attributes = group.keys().get(key);
    return attributes.size() == 1 && WHOLE.contains(graph.type(attributes.get(0).columns().get(0)));
  }

  private Chunk inHistogram(int part, int key, double least) {
    if (!isWhole(key)) {
      return null;
    }
    long[] values =
        sizes.key(group.part(part), group.keys().get(key).get(0)).heavyKeys(least).stream()
            .limit(MOST_PER_COLUMN)
            .mapToLong(found -> Math.round(found.value()))
            .toArray();
    return values.length == 0
        ? null
        : new Chunk(new Column[] {new LongColumn(values, values.length)}, values.length);
  }

  /** A part that joins several relations is taken to be like the one that gives it the key. */
  private KeyCounts counts(int part, int key) {
    List<String> columns =
        Lists.transform(group.keys().get(key), a -> a.columnIn(group.part(part)));
    if (columns.stream().map(graph::owner).distinct().count() > 1) {
      return KeyCounts.UNKNOWN;
    }
    Relation relation = graph.relations().get(graph.owner(columns.get(0)));
    return sampler.counts(relation.shuffles().get(0).source(), relation.sources(columns, 0));
  }
}
