package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Column;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;

/** Nested and rare types, in the sortable form that Hive gives the keys of its own shuffle. */
final class SerializedCodec extends Codec {
  private static final List<String> FIELD = Collections.singletonList("value");

  private final TypeInfo type;
  private final ObjectInspector standard;
  private final BinarySortableSerDe serde;
  private final Object[] row = new Object[1];
  private final BytesWritable bytes = new BytesWritable();
  private BinarySortableSerDe nullsLast;
  private VectorExtractRow extractor;
  private VectorAssignRow assigner;
  private SerializedCodec withStrings;
  private ObjectInspector lastInspector;
  private ObjectInspector rowInspector;

  SerializedCodec(TypeInfo type) throws HiveException {
    this.type = type;
    standard = inspector(type);
    serde = newSerDe("a");
  }

  private BinarySortableSerDe newSerDe(String nullOrder) throws HiveException {
    Properties properties = new Properties();
    properties.setProperty(serdeConstants.LIST_COLUMNS, FIELD.get(0));
    properties.setProperty(serdeConstants.LIST_COLUMN_TYPES, type.getTypeName());
    properties.setProperty(serdeConstants.SERIALIZATION_NULL_SORT_ORDER, nullOrder);
    try {
      BinarySortableSerDe made = new BinarySortableSerDe();
      made.initialize(null, properties, null);
      return made;
    } catch (SerDeException e) {
      throw new HiveException("Braid cannot carry values of type " + type, e);
    }
  }

  @Override
  public Column withInnerNullsLast(Column column) throws HiveException {
    nullsLast = nullsLast == null ? newSerDe("z") : nullsLast;
    BytesColumn keys = new BytesColumn(column.size());
    for (int index = 0; index < column.size(); index++) {
      if (column.isNull(index)) {
        keys.addNull();
      } else {
        BytesWritable key = serialize(nullsLast, writable(column, index), standard);
        keys.add(key.getBytes(), 0, key.getLength());
      }
    }
    return keys;
  }

  @Override
  public Column newColumn(int capacity) {
    return new BytesColumn(capacity);
  }

  @Override
  void addElement(ColumnVector vector, int index, Column out) throws HiveException {
    if (extractor == null) {
      extractor = new VectorExtractRow();
      extractor.init(new TypeInfo[] {type}, new int[] {0});
    }
    addObject(extractor.extractRowColumn(vector, type, standard, index), standard, out);
  }

  @Override
  void addNonNull(Object value, ObjectInspector inspector, Column out) throws HiveException {
    BytesWritable serialized = serialize(serde, value, inspector);
    // The first byte is Hive's NULL marker: a lazy value may only now turn out to be NULL.
    if (serialized.getBytes()[0] == 0) {
      out.addNull();
    } else {
      ((BytesColumn) out).add(serialized.getBytes(), 0, serialized.getLength());
    }
  }

  private BytesWritable serialize(BinarySortableSerDe with, Object value, ObjectInspector inspector)
      throws HiveException {
    if (inspector != lastInspector) {
      lastInspector = inspector;
      rowInspector =
          ObjectInspectorFactory.getStandardStructObjectInspector(
              FIELD, Collections.singletonList(inspector));
    }
    row[0] = value;
    try {
      return (BytesWritable) with.serialize(row, rowInspector);
    } catch (SerDeException e) {
      throw new HiveException("Braid cannot write a value of type " + type, e);
    }
  }

  @Override
  void setElements(Column column, int from, int count, ColumnVector out) {
    try {
      if (assigner == null) {
        // Hive would encode CHAR and VARCHAR in the platform's charset. They have a string's bytes.
        String name = type.getTypeName().replaceAll("(var)?char\\(\\d+\\)", "string");
        withStrings = new SerializedCodec(TypeInfoUtils.getTypeInfoFromTypeString(name));
        assigner = new VectorAssignRow();
        assigner.init(withStrings.type, 0);
      }
      VectorizedRowBatch batch = new VectorizedRowBatch(1, 0);
      batch.cols[0] = out;
      for (int i = 0; i < count; i++) {
        assigner.assignRowColumn(batch, i, 0, withStrings.toObject(column, from + i));
      }
    } catch (HiveException e) {
      throw new IllegalStateException("Braid cannot fill a vector of type " + type, e);
    }
  }

  @Override
  Object writable(Column column, int index) throws HiveException {
    BytesColumn in = (BytesColumn) column;
    bytes.set(in.data(), in.start(index), in.length(index));
    try {
      return ((List<?>) serde.deserialize(bytes)).get(0);
    } catch (SerDeException e) {
      throw new HiveException("Braid cannot read a value of type " + type, e);
    }
  }
}
