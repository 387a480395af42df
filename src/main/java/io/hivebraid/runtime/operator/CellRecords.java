package io.hivebraid.runtime.operator;

import io.hivebraid.compat.Descs;
import io.hivebraid.runtime.data.Blocks;
import io.hivebraid.runtime.data.Chunk;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * The records of the cell shuffle. The value is one block. The key is the cell, the input, the
 * sending task, and a serial number that keeps that task's blocks in the order of their rows.
 *
 * <p>No two keys are equal, so a reducer gets its rows in the same order in every attempt. That
 * matters because Hive deals rows into a shuffle without keys in the order in which they come.
 */
public final class CellRecords {
  private static final List<String> KEY_FIELDS =
      Arrays.asList("cell", "input", "vertex", "task", "serial");

  private final AbstractSerDe keySerDe;
  private final AbstractSerDe valueSerDe;
  private final ObjectInspector keyInspector =
      ObjectInspectorFactory.getStandardStructObjectInspector(
          KEY_FIELDS,
          Collections.nCopies(
              KEY_FIELDS.size(), PrimitiveObjectInspectorFactory.javaIntObjectInspector));
  private final ObjectInspector valueInspector =
      ObjectInspectorFactory.getStandardStructObjectInspector(
          Collections.singletonList("block"),
          Collections.singletonList(PrimitiveObjectInspectorFactory.writableBinaryObjectInspector));
  private final HiveKey key = new HiveKey();
  private final int vertex;
  private final int task;
  private byte[] block = new byte[0];
  private int serial;

  CellRecords(Configuration conf) throws HiveException {
    MapredContext context = MapredContext.get();
    if (context instanceof TezContext) {
      vertex = ((TezContext) context).getTezProcessorContext().getTaskVertexIndex();
      task = ((TezContext) context).getTezProcessorContext().getTaskIndex();
    } else {
      vertex = 0;
      task = (context == null ? conf : context.getJobConf()).getInt(MRJobConfig.TASK_PARTITION, 0);
    }
    try {
      keySerDe = Descs.serDe(keyTable());
      valueSerDe = Descs.serDe(valueTable());
    } catch (Exception e) {
      throw new HiveException("Braid cannot set up its shuffle", e);
    }
  }

  public static TableDesc keyTable() {
    List<FieldSchema> fields =
        KEY_FIELDS.stream()
            .map(name -> new FieldSchema(name, "int", ""))
            .collect(Collectors.toList());
    return PlanUtils.getReduceKeyTableDesc(fields, "+++++", "aaaaa");
  }

  public static TableDesc valueTable() {
    return PlanUtils.getReduceValueTableDesc(
        Collections.singletonList(new FieldSchema("block", "binary", "")));
  }

  /** Sends one block, and returns its length. */
  int write(int cell, int input, Chunk rows, OutputCollector<Object, Object> out)
      throws HiveException {
    int room = Blocks.maxSize(rows);
    block = room > block.length ? new byte[room] : block;
    int length = Blocks.write(rows, block, 0);
    try {
      Object[] fields = {cell, input, vertex, task, serial++};
      BytesWritable bytes = (BytesWritable) keySerDe.serialize(fields, keyInspector);
      key.set(bytes.getBytes(), 0, bytes.getLength());
      key.setDistKeyLength(bytes.getLength());
      // The engine takes this modulo the number of reducers.
      key.setHashCode(cell);
      Object[] value = {new BytesWritable(block, length)};
      out.collect(key, valueSerDe.serialize(value, valueInspector));
    } catch (SerDeException | IOException e) {
      throw new HiveException("Braid could not write to the shuffle: " + e, e);
    }
    return length;
  }

  /** Reads the records that a reducer receives. */
  static final class Reader {
    private final StructObjectInspector record;

    Reader(ObjectInspector inspector) {
      record = (StructObjectInspector) inspector;
    }

    int cell(Object row) {
      return ((IntWritable) field(row, 0, 0)).get();
    }

    int input(Object row) {
      return ((IntWritable) field(row, 0, 1)).get();
    }

    Chunk block(Object row) {
      BytesWritable bytes = (BytesWritable) field(row, 1, 0);
      return Blocks.read(bytes.getBytes(), 0, bytes.getLength());
    }

    private Object field(Object row, int part, int index) {
      StructField outer = record.getAllStructFieldRefs().get(part);
      StructObjectInspector fields = (StructObjectInspector) outer.getFieldObjectInspector();
      StructField field = fields.getAllStructFieldRefs().get(index);
      Object value = fields.getStructFieldData(record.getStructFieldData(row, outer), field);
      return ((PrimitiveObjectInspector) field.getFieldObjectInspector())
          .getPrimitiveWritableObject(value);
    }
  }
}
