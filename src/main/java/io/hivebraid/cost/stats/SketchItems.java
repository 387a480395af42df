package io.hivebraid.cost.stats;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.hive.common.histogram.kll.KllUtils;
import org.apache.hive.org.apache.datasketches.kll.KllFloatsSketch;
import org.apache.hive.org.apache.datasketches.kll.KllFloatsSketchIterator;

/**
 * The only calls that differ between the releases that Braid knows. From Hive 4.1 on, a sketch's
 * iterator is declared as another type, and calls a value a quantile.
 */
final class SketchItems {
  private SketchItems() {}

  /** Gives each value that a stored sketch holds, with the number of rows that it stands for. */
  static void forEach(byte[] stored, ObjLongConsumer<Float> action) {
    Method value =
        Arrays.stream(KllFloatsSketchIterator.class.getMethods())
            .filter(method -> method.getName().matches("getValue|getQuantile"))
            .findFirst()
            .orElseThrow(NoSuchMethodError::new);
    try {
      KllFloatsSketchIterator item =
          (KllFloatsSketchIterator)
              KllFloatsSketch.class.getMethod("iterator").invoke(KllUtils.deserializeKll(stored));
      while (item.next()) {
        action.accept((Float) value.invoke(item), item.getWeight());
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read a histogram", e);
    }
  }
}
