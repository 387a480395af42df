package io.hivebraid.runtime.multiway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A join and its inputs, with a nested-loop oracle. Each row ends in a number that tells it from
 * the others, so a result is the list of its rows' numbers.
 */
record TestJoin(JoinKeys keys, List<Chunk> inputs) {
  /** A connected join of 2 to 5 inputs, with composite and text keys, NULLs and duplicates. */
  static TestJoin random(Random random) {
    int count = 2 + random.nextInt(4);
    int attributes = count - 1 + random.nextInt(3);
    int[][][] columns = new int[count][attributes][0];
    List<List<Column>> data = new ArrayList<>();
    int[] sizes = IntStream.range(0, count).map(i -> random.nextInt(160 / count)).toArray();
    IntStream.range(0, count).forEach(i -> data.add(new ArrayList<>()));
    for (int attribute = 0; attribute < attributes; attribute++) {
      int one = attribute < count - 1 ? attribute + 1 : 1 + random.nextInt(count - 1);
      int other = random.nextInt(one);
      int width = random.nextInt(5) == 0 ? 2 : 1;
      int values = 1 + random.nextInt(width == 2 ? 3 : 9);
      // Attribute 0 is always of longs, so that tests can give it heavy keys.
      boolean text = attribute > 0 && random.nextInt(3) == 0;
      for (int input = 0; input < count; input++) {
        if (input == one || input == other || random.nextInt(6) == 0) {
          int first = data.get(input).size();
          columns[input][attribute] = IntStream.range(first, first + width).toArray();
          for (int i = 0; i < width; i++) {
            data.get(input).add(randomColumn(random, sizes[input], values, text));
          }
        }
      }
    }
    return new TestJoin(
        new JoinKeys(columns),
        IntStream.range(0, count).mapToObj(i -> numbered(data.get(i), sizes[i])).toList());
  }

  /** A chunk of the given key columns, and the rows' numbers. */
  static Chunk table(long[]... keys) {
    return numbered(
        Arrays.stream(keys).<Column>map(key -> new LongColumn(key, key.length)).toList(),
        keys[0].length);
  }

  private static Chunk numbered(List<Column> keys, int size) {
    List<Column> columns = new ArrayList<>(keys);
    columns.add(new LongColumn(IntStream.range(0, size).asLongStream().toArray(), size));
    return new Chunk(columns.toArray(Column[]::new), size);
  }

  private static Column randomColumn(Random random, int size, int values, boolean text) {
    Column column = text ? new BytesColumn(size) : new LongColumn(size);
    for (int row = 0; row < size; row++) {
      int value = random.nextInt(values);
      if (random.nextInt(12) == 0) {
        column.addNull();
      } else if (column instanceof BytesColumn bytes) {
        bytes.add("x".repeat(value).getBytes(UTF_8), 0, value);
      } else {
        ((LongColumn) column).add(value);
      }
    }
    return column;
  }

  int numberColumn(int input) {
    return inputs.get(input).width() - 1;
  }

  OutputColumns rowNumbers() {
    return new OutputColumns(
        IntStream.range(0, inputs.size()).toArray(),
        IntStream.range(0, inputs.size()).map(this::numberColumn).toArray());
  }

  /** Each result of a chunk of row numbers, packed in a long. */
  static void collect(Chunk results, List<Long> into) {
    for (int row = 0; row < results.size(); row++) {
      long packed = 0;
      for (int input = 0; input < results.width(); input++) {
        packed = packed << 12 | ((LongColumn) results.column(input)).get(row);
      }
      into.add(packed);
    }
  }

  /** The results in ascending order, packed as {@link #collect} does. */
  List<Long> expected() {
    List<Long> results = new ArrayList<>();
    extend(new int[inputs.size()], 0, 0, results);
    return results;
  }

  private void extend(int[] rows, int input, long packed, List<Long> results) {
    if (input == rows.length) {
      results.add(packed);
      return;
    }
    for (int row = 0; row < inputs.get(input).size(); row++) {
      rows[input] = row;
      if (agreesWithEarlier(rows, input)) {
        extend(rows, input + 1, packed << 12 | row, results);
      }
    }
  }

  private boolean agreesWithEarlier(int[] rows, int input) {
    for (int earlier = 0; earlier < input; earlier++) {
      for (int attribute = 0; attribute < keys.attributes(); attribute++) {
        int[] mine = keys.columns(input, attribute);
        int[] theirs = keys.columns(earlier, attribute);
        for (int i = 0; i < Math.min(mine.length, theirs.length); i++) {
          Column left = inputs.get(input).column(mine[i]);
          Column right = inputs.get(earlier).column(theirs[i]);
          if (left.isNull(rows[input])
              || right.isNull(rows[earlier])
              || left.compare(rows[input], right, rows[earlier]) != 0) {
            return false;
          }
        }
      }
    }
    return true;
  }
}
