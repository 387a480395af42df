package io.hivebraid.runtime.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;

class RechunkerTest {
  private static final int ROWS = 20_000;

  @Test
  void chunksEndAtTheSameRowsHoweverTheRowsCome() throws Exception {
    Random random = new Random(1);
    BytesColumn column = new BytesColumn(ROWS);
    for (int row = 0; row < ROWS; row++) {
      int length = random.nextInt(500) == 0 ? 100_000 : random.nextInt(50);
      column.add(new byte[length], 0, length);
    }
    Chunk rows = new Chunk(new Column[] {column}, ROWS);
    List<Integer> oneByOne = sizes(rows, 1);
    assertThat(oneByOne).contains(Chunk.ROWS).anyMatch(size -> size < Chunk.ROWS / 2);
    assertThat(oneByOne.stream().mapToInt(size -> size).sum()).isEqualTo(ROWS);
    for (int block : new int[] {7, 1000, Chunk.ROWS, ROWS}) {
      assertThat(sizes(rows, block)).isEqualTo(oneByOne);
    }
  }

  private static List<Integer> sizes(Chunk rows, int block) throws HiveException {
    List<Integer> sizes = new ArrayList<>();
    Rechunker rechunker = new Rechunker(chunk -> sizes.add(chunk.size()));
    int[] all = IntStream.range(0, ROWS).toArray();
    for (int from = 0; from < ROWS; from += block) {
      rechunker.accept(rows.select(all, from, Math.min(block, ROWS - from)));
    }
    rechunker.flush();
    return sizes;
  }
}
