package io.hivebraid.cost.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HistogramTest {
  private static final int ROWS = 100_000;
  private final Random random = new Random(1);

  @Test
  void evenDataGivesOneRangeAndNoHeavyKey() {
    Histogram even = sampled(column(() -> random.nextInt(5000)));
    assertThat(even.between(1000, 1999).kept()).isCloseTo(0.2, within(0.01));
    assertThat(even.heavyKeys(0.01)).isEmpty();
  }

  @Test
  void aSampleThatStartsLateLeavesNoHoleAtTheLowEnd() {
    SortedMap<Float, Long> items = new TreeMap<>(Map.of(0f, 1L));
    for (int value = 600; value < ROWS; value += 250) {
      items.put((float) value, 250L);
    }
    Histogram even = Histogram.ofSample(items, 250, ROWS, 1);
    assertThat(even.between(0, 99).kept()).isCloseTo(0.001, withinPercentage(10));
  }

  @Test
  void findsHeavyKeysWithTheirShares() {
    Histogram skewed =
        sampled(
            column(
                () -> {
                  double dice = random.nextDouble();
                  return dice < 0.3 ? 777 : dice < 0.4 ? -5 : random.nextInt(5000);
                }));
    assertThat(skewed.heavyKeys(0.02)).extracting(HeavyKey::value).containsExactly(777.0, -5.0);
    assertThat(skewed.heavyKeys(0.02).get(0).share()).isCloseTo(0.3, within(0.02));
    assertThat(skewed.shareOf(778)).isLessThan(0.001);
  }

  @Test
  void namesNoHeavyKeyThatAFloatCannotHoldExactly() {
    long base = 1L << 40;
    Histogram rounded = sampled(column(() -> base + random.nextInt(50_000)));
    assertThat(rounded.heavyKeys(0.02)).isEmpty();
    assertThat(rounded.distinct()).isGreaterThan(40_000);
  }

  @Test
  void joinsSkewedKeys() {
    LongSupplier powerLaw = () -> (long) Math.pow(10_000, random.nextDouble());
    assertJoinSize(column(powerLaw), column(powerLaw), 15);
  }

  @Test
  void joinsPartlyOverlappingKeys() {
    assertJoinSize(
        column(() -> random.nextInt(5000)), column(() -> 4000 + random.nextInt(5000)), 10);
  }

  @Test
  void joinsKeysWithAGap() {
    LongSupplier twoRanges = () -> random.nextInt(2000) + (random.nextBoolean() ? 1_000_000 : 0);
    assertJoinSize(column(twoRanges), column(() -> random.nextInt(4000)), 35);
  }

  @Test
  void keysInSeparateRangesNeverMeet() {
    assertThat(Histogram.uniform(1, 10, 10, 1).join(Histogram.uniform(11, 20, 10, 1)).kept())
        .isZero();
  }

  @Test
  void aSingleFloatingPointValueHasAllTheRows() {
    assertThat(Histogram.uniform(1e300, 1e300, 1, 0).shareOf(1e300)).isEqualTo(1);
  }

  private long[] column(LongSupplier values) {
    return LongStream.generate(values).limit(ROWS).toArray();
  }

  private static void assertJoinSize(long[] left, long[] right, double percent) {
    Map<Long, Long> counts =
        Arrays.stream(right).boxed().collect(Collectors.groupingBy(v -> v, Collectors.counting()));
    double actual = Arrays.stream(left).map(value -> counts.getOrDefault(value, 0L)).sum();
    assertThat(sampled(left).join(sampled(right)).kept() * ROWS * ROWS)
        .isCloseTo(actual, withinPercentage(percent));
  }

  /** Every 500th value in order, which is about what a KLL sketch keeps. */
  private static Histogram sampled(long[] values) {
    long[] sorted = Arrays.stream(values).sorted().toArray();
    SortedMap<Float, Long> items = new TreeMap<>();
    for (int i = 250; i < sorted.length; i += 500) {
      items.merge((float) sorted[i], 500L, Long::sum);
    }
    return Histogram.ofSample(items, 500, Arrays.stream(values).distinct().count(), 1);
  }
}
