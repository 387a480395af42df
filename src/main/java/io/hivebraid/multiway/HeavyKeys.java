package io.hivebraid.multiway;

import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.multiway.graph.Attribute;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.shares.SkewedKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Finds in the histograms the keys that would overload a cell. */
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

  private HeavyKeys() {}

  /** The values that hold half a cell's fair share of some input, or more. */
  static List<SkewedKey> of(JoinGroup group, JoinGraph graph, Sizes sizes, int cells) {
    List<SkewedKey> heavy = new ArrayList<>();
    for (int key = 0; key < group.keys().size(); key++) {
      Attribute attribute = group.keys().get(key).get(0);
      if (group.keys().get(key).size() > 1
          || !WHOLE.contains(graph.type(attribute.columns().get(0)))) {
        continue;
      }
      Set<Long> values = new TreeSet<>();
      for (int part : group.partsWith(key)) {
        sizes.key(group.part(part), attribute).heavyKeys(0.5 / cells).stream()
            .limit(MOST_PER_COLUMN)
            .forEach(found -> values.add(Math.round(found.value())));
      }
      for (long value : values) {
        double[] fractions = new double[group.size()];
        for (int part : group.partsWith(key)) {
          ColumnEstimate column = sizes.key(group.part(part), attribute);
          fractions[part] = column.shareOf(value);
        }
        heavy.add(new SkewedKey(key, value, fractions));
      }
    }
    return heavy;
  }
}
