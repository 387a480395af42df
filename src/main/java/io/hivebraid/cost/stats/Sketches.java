package io.hivebraid.cost.stats;

import io.hivebraid.cost.rows.Histogram;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.hive.common.histogram.kll.KllUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hive.org.apache.datasketches.kll.KllFloatsSketchIterator;

/** Reads the KLL sketches that Hive keeps under {@code hive.stats.kll.enable}. */
final class Sketches {
  private static final double SECONDS_PER_DAY = 24 * 60 * 60;

  private Sketches() {}

  /**
   * One histogram from the sketches of some partitions; null if they hold no value. Their items are
   * pooled, because merging sketches is random and a plan must not change between compilations.
   */
  static Histogram histogram(List<StoredColumn> parts, TypeInfo type, double distinct) {
    // Hive sketches a date as seconds.
    boolean date = Types.category(type) == PrimitiveCategory.DATE;
    SortedMap<Float, Long> items = new TreeMap<>();
    long coarsest = 1;
    for (StoredColumn part : parts) {
      KllFloatsSketchIterator item = KllUtils.deserializeKll(part.sketch).iterator();
      while (item.next()) {
        float value = date ? (float) Math.rint(item.getValue() / SECONDS_PER_DAY) : item.getValue();
        if (Float.isFinite(value)) {
          items.merge(value + 0f, item.getWeight(), Long::sum);
          coarsest = Math.max(coarsest, item.getWeight());
        }
      }
    }
    return items.isEmpty() ? null : Histogram.ofSample(items, coarsest, distinct, Types.step(type));
  }
}
