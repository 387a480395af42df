package io.hivebraid.runtime.broadcast;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentsTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 500, Long.MAX_VALUE})
  void aRowKeepsItsNumberHoweverTheRowsAreCut(long segmentBytes) {
    Random random = new Random(1);
    Segments segments = new Segments(segmentBytes);
    int size = 0;
    while (size < 1000) {
      LongColumn values = new LongColumn(0);
      for (int left = 1 + random.nextInt(40); left > 0; left--, size++) {
        if (size % 7 == 0) {
          values.addNull();
        } else {
          values.add(size);
        }
      }
      segments.add(new Chunk(new Column[] {values}, values.size()));
    }
    segments.seal();

    int[] rows = random.ints(5000, 0, size).toArray();
    LongColumn picked = (LongColumn) segments.select(0, rows, rows.length);
    for (int i = 0; i < rows.length; i++) {
      assertThat(picked.isNull(i) ? null : picked.get(i))
          .isEqualTo(rows[i] % 7 == 0 ? null : (long) rows[i]);
    }
  }
}
