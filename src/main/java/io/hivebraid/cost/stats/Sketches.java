package io.hivebraid.cost.stats;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.hivebraid.compat.StatisticsShim;
import io.hivebraid.cost.rows.Histogram;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.DoubleStream;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Reads the KLL sketches that Hive keeps under {@code hive.stats.kll.enable}. */
final class Sketches {
  private static final double SECONDS_PER_DAY = 24 * 60 * 60;

  /** Reading sketches is the dearest part of planning, and the next query finds the same ones. */
  private static final Cache<HashCode, Optional<Histogram>> RECENT =
      CacheBuilder.newBuilder().maximumSize(500).build();

  private Sketches() {}

  /**
   * One histogram from the sketches of some partitions; null if they hold no value. Their items are
   * pooled, because merging sketches is random and a plan must not change between compilations.
   */
  static Histogram histogram(List<StoredColumn> parts, TypeInfo type, double distinct) {
    Hasher key = Hashing.murmur3_128().newHasher();
    key.putUnencodedChars(type.getTypeName()).putDouble(distinct);
    parts.forEach(part -> key.putBytes(part.sketch).putDouble(part.min).putDouble(part.max));
    return RECENT
        .asMap()
        .computeIfAbsent(key.hash(), unread -> Optional.ofNullable(read(parts, type, distinct)))
        .orElse(null);
  }

  private static Histogram read(List<StoredColumn> parts, TypeInfo type, double distinct) {
    // Hive sketches a date as seconds.
    boolean date = Types.category(type) == PrimitiveCategory.DATE;
    SortedMap<Float, Long> items = new TreeMap<>();
    LongAccumulator coarsest = new LongAccumulator(Math::max, 1);
    for (StoredColumn part : parts) {
      StatisticsShim.CURRENT.forEachItem(
          part.sketch,
          (item, weight) -> {
            float value = date ? (float) Math.rint(item / SECONDS_PER_DAY) : item;
            if (Float.isFinite(value)) {
              items.merge(value + 0f, weight, Long::sum);
              coarsest.accumulate(weight);
            }
          });
      // A sample misses the rows at both ends, and a join with a narrow range may lie just there.
      DoubleStream.of(part.min, part.max)
          .filter(end -> Float.isFinite((float) end))
          .forEach(end -> items.putIfAbsent((float) end + 0f, 1L));
    }
    return items.isEmpty()
        ? null
        : Histogram.ofSample(items, coarsest.get(), distinct, Types.step(type));
  }
}
