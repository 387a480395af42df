package io.hivebraid.runtime.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;

class CellRecordsTest {
  @Test
  void theBlocksOfACellSortByTaskAndThenAsTheyWereSent() throws Exception {
    List<String> keys = new ArrayList<>();
    for (int task = 0; task < 3; task++) {
      keys.addAll(keys(task));
    }
    assertThat(keys).hasSize(9).doesNotHaveDuplicates().isSorted();
  }

  /** The keys of three blocks for one cell, in hexadecimal, which sorts as the bytes do. */
  private static List<String> keys(int task) throws HiveException {
    Configuration conf = new Configuration(false);
    conf.setInt(MRJobConfig.TASK_PARTITION, task);
    CellRecords records = new CellRecords(conf);
    Chunk rows = new Chunk(new Column[] {new LongColumn(new long[1], 1)}, 1);
    List<String> keys = new ArrayList<>();
    for (int block = 0; block < 3; block++) {
      records.write(
          5,
          0,
          rows,
          (key, value) -> keys.add(HexFormat.of().formatHex(((HiveKey) key).copyBytes())));
    }
    return keys;
  }
}
