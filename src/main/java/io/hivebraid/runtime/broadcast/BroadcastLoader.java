package io.hivebraid.runtime.broadcast;

import java.lang.reflect.Proxy;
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
      tables[small] = new Container(new BroadcastTable(join, (KeyValueReader) input.getReader()));
    } catch (Exception e) {
      throw new HiveException("Braid could not load the small table of a map join: " + e, e);
    }
  }

  /** The table in a container that this loader made. */
  static BroadcastTable table(MapJoinTableContainer container) {
    return ((Container) container).table;
  }

  /** A vectorized join asks its container for little but its size, so the rest stays empty. */
  private static final class Container extends HashMapWrapper
      implements VectorMapJoinTableContainer {
    private static final long serialVersionUID = 1L;

    private transient BroadcastTable table;

    Container(BroadcastTable table) {
      this.table = table;
    }

    /** Hive's operator insists on one of its own tables, of which it only logs the class. */
    @Override
    public VectorMapJoinHashTable vectorMapJoinHashTable() {
      return (VectorMapJoinHashTable)
          Proxy.newProxyInstance(
              VectorMapJoinHashTable.class.getClassLoader(),
              new Class<?>[] {VectorMapJoinHashTable.class},
              (proxy, method, arguments) -> {
                throw new UnsupportedOperationException(method.getName());
              });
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
