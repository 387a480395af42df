package io.hivebraid.runtime.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
  private final Random random = new Random(1);

  /** Among so many keys, some dozens of pairs share the 32 bits of hash that the table keeps. */
  @Test
  void keysAreNumberedInOrderOfArrivalEvenIfTheirHashesAgree() {
    KeyTable table = new KeyTable(3);
    Map<List<Object>, Integer> numbers = new HashMap<>();
    for (int round = 0; round < 800; round++) {
      List<List<Object>> keys = Stream.generate(this::key).limit(Chunk.ROWS).toList();
      int[] columns = {0, 1, 2};
      assertThat(table.find(chunk(keys), columns))
          .isEqualTo(keys.stream().mapToInt(key -> numbers.getOrDefault(key, -1)).toArray());
      assertThat(table.add(chunk(keys), columns))
          .isEqualTo(
              keys.stream()
                  .mapToInt(key -> numbers.computeIfAbsent(key, unseen -> numbers.size()))
                  .toArray());
    }
  }

  /** NULL hashes as zero and as the empty string do. */
  private List<Object> key() {
    int range = random.nextInt(4) == 0 ? 3 : 300;
    int text = random.nextInt(range);
    long number = random.nextInt(range);
    return Arrays.asList(
        text == 0 ? null : text == 1 ? "" : "x".repeat(text % 20) + text,
        number == 1 ? null : number,
        (long) random.nextInt(range) - 1);
  }

  private static Chunk chunk(List<List<Object>> keys) {
    BytesColumn texts = new BytesColumn(0);
    LongColumn numbers = new LongColumn(0);
    Int128Column wide = new Int128Column(0);
    for (List<Object> key : keys) {
      if (key.get(0) instanceof String text) {
        texts.add(text.getBytes(StandardCharsets.UTF_8), 0, text.length());
      } else {
        texts.addNull();
      }
      if (key.get(1) instanceof Long number) {
        numbers.add(number);
      } else {
        numbers.addNull();
      }
      wide.add((Long) key.get(2) >> 1, (Long) key.get(2) & 1);
    }
    return new Chunk(new Column[] {texts, numbers, wide}, keys.size());
  }
}
