package io.hivebraid.runtime.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BytesColumnTest {
  /** The lengths lie around one and two longs, in which short values are moved and compared. */
  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 9, 16, 17, 40})
  void copiesCompareAndHashAsTheirBytesDo(int longest) {
    Random random = new Random(longest);
    byte[] alphabet = {0, 1, -1};
    byte[][] values = new byte[300][];
    BytesColumn column = new BytesColumn(0);
    for (int row = 0; row < values.length; row++) {
      values[row] = new byte[row % 2 == 0 ? longest : random.nextInt(longest + 1)];
      if (values[row].length > 0) {
        values[row][random.nextInt(values[row].length)] = alphabet[random.nextInt(3)];
      }
      column.add(values[row], 0, values[row].length);
    }
    int[] picked = random.ints(values.length, 0, values.length).toArray();
    Chunk all = new Chunk(new Column[] {column}, values.length);
    Chunk copy = all.select(picked, 0, picked.length);
    long[] hashes = Hashes.of(all, new int[1], 0);
    long[] copiedHashes = Hashes.of(copy, new int[1], 0);
    for (int row = 0; row < values.length; row++) {
      for (int other = 0; other < picked.length; other++) {
        int order = Integer.signum(Arrays.compareUnsigned(values[row], values[picked[other]]));
        assertThat(Integer.signum(column.compare(row, copy.column(0), other))).isEqualTo(order);
        assertThat(hashes[row] == copiedHashes[other]).isEqualTo(order == 0);
      }
    }
  }
}
