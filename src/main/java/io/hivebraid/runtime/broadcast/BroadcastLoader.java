package io.hivebraid.runtime.broadcast;

import java.io.IOException;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.HashTableLoader;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.mr.ExecMapperContext;
import org.apache.hadoop.hive.ql.exec.persistence.HashMapWrapper;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinTableContainer;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinTableContainerSerDe;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashTable;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinTableContainer;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.io.BytesWritable;
import org.apache.tez.runtime.api.Input;
import org.apache.tez.runtime.api.LogicalInput;
import org.apache.tez.runtime.library.api.KeyValueReader;

/** Reads what Tez broadcasts to a map join into a {@link BroadcastTable}. */
public final class BroadcastLoader implements HashTableLoader {
  private TezContext tez;
  private MapJoinDesc join;

  @Override
  public void init(
      ExecMapperContext mapper, MapredContext task, Configuration conf, MapJoinOperator operator) {
    tez = (TezContext) task;
    join = operator.getConf();
  }

  @Override
  public void load(MapJoinTableContainer[] tables, MapJoinTableContainerSerDe[] unused)
      throws HiveException {
    int small = 1 - join.getPosBigTable();
    LogicalInput input = tez.getInput(join.getParentToInput().get(small));
    try {
      input.start();
      tez.getTezProcessorContext().waitForAnyInputReady(Collections.<Input>singletonList(input));
      tables[small] = new Container(read((KeyValueReader) input.getReader()));
    } catch (Exception e) {
      throw new HiveException("Braid could not load the small table of a map join: " + e, e);
    }
  }

  private BroadcastTable read(KeyValueReader rows) throws IOException {
    BroadcastTable table =
        BroadcastTable.of((VectorMapJoinDesc) join.getVectorDesc(), join.getKeyTblDesc());
    while (rows.next()) {
      table.add((BytesWritable) rows.getCurrentKey(), (BytesWritable) rows.getCurrentValue());
    }
    table.seal();
    return table;
  }

  /** A vectorized join asks its container for little but the table, so the rest stays empty. */
  private static final class Container extends HashMapWrapper
      implements VectorMapJoinTableContainer {
    private static final long serialVersionUID = 1L;

    private transient BroadcastTable table;

    Container(BroadcastTable table) {
      this.table = table;
    }

    @Override
    public VectorMapJoinHashTable vectorMapJoinHashTable() {
      return table;
    }

    @Override
    public int size() {
      return table == null ? 0 : table.size();
    }

    @Override
    public void clear() {
      table = null;
    }
  }
}
