package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Random choices that repeat on every JVM. */
final class Dice {
  private final Random random;

  /** Scrambles the coordinates first, since neighbouring seeds make {@link Random} start alike. */
  Dice(long... coordinates) {
    long mixed = 0;
    for (long coordinate : coordinates) {
      mixed = new SplittableRandom(mixed ^ coordinate).nextLong();
    }
    random = new Random(mixed);
  }

  boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  /** Both bounds are included. */
  int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Repeat a choice to make it more likely. */
  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  <T> List<T> atMost(int count, List<T> items) {
    return shuffled(items).subList(0, Math.min(count, items.size()));
  }
}
