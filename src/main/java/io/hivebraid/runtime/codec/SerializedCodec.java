package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Column;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BytesWritable;

/** Nested and rare types, in the sortable form that Hive gives the keys of its own shuffle. */
final class SerializedCodec extends Codec {
  private static final List<String> FIELD = Collections.singletonList("value");

  private final TypeInfo type;
  private final ObjectInspector standard;
  private final BinarySortableSerDe serde;
  private final Object[] row = new Object[1];
  private final BytesWritable bytes = new BytesWritable();
  private VectorExtractRow extractor;
  private ObjectInspector lastInspector;
  private ObjectInspector rowInspector;

  SerializedCodec(TypeInfo type) throws HiveException {
    this.type = type;
    standard = inspector(type);
    Properties properties = new Properties();
    properties.setProperty(serdeConstants.LIST_COLUMNS, FIELD.get(0));
    properties.setProperty(serdeConstants.LIST_COLUMN_TYPES, type.getTypeName());
    try {
      serde = new BinarySortableSerDe();
      serde.initialize(null, properties, null);
    } catch (SerDeException e) {
      throw new HiveException("Braid cannot carry values of type " + type, e);
    }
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
    if (inspector != lastInspector) {
      lastInspector = inspector;
      rowInspector =
          ObjectInspectorFactory.getStandardStructObjectInspector(
              FIELD, Collections.singletonList(inspector));
    }
    row[0] = value;
    try {
      BytesWritable serialized = (BytesWritable) serde.serialize(row, rowInspector);
      // The first byte is Hive's NULL marker: a lazy value may only now turn out to be NULL.
      if (serialized.getBytes()[0] == 0) {
        out.addNull();
      } else {
        ((BytesColumn) out).add(serialized.getBytes(), 0, serialized.getLength());
      }
    } catch (SerDeException e) {
      throw new HiveException("Braid cannot write a value of type " + type, e);
    }
  }

  @Override
  void setElements(Column column, int from, int count, ColumnVector out) {
    throw new IllegalStateException("Values of type " + type + " are handed on row by row");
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
