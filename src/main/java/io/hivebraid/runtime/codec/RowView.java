package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Chunk;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/**
 * Shows the rows of a chunk to Hive's row-mode operators. Columns named like {@code KEY.x} become
 * fields of a nested struct, which is how a reducer receives them.
 */
public final class RowView {
  private final Codec[] codecs;
  private final List<Object> row = new ArrayList<>();
  private final List<List<Object>> holders = new ArrayList<>();
  private final int[] positions;
  private final StructObjectInspector inspector;

  public RowView(Schema schema) throws HiveException {
    codecs = Codec.of(schema.types());
    positions = new int[codecs.length];
    Map<String, Struct> nested = new LinkedHashMap<>();
    Struct top = new Struct(row);
    for (int i = 0; i < codecs.length; i++) {
      String[] path = schema.names().get(i).split("\\.", 2);
      Struct owner =
          path.length == 1
              ? top
              : nested.computeIfAbsent(path[0], name -> new Struct(new ArrayList<>()));
      positions[i] = owner.add(path[path.length - 1], Codec.inspector(schema.types().get(i)), null);
      holders.add(owner.values);
    }
    nested.forEach((name, struct) -> top.add(name, struct.inspector(), struct.values));
    inspector = top.inspector();
  }

  public StructObjectInspector inspector() {
    return inspector;
  }

  /** One row, valid until the next call. */
  public Object get(Chunk rows, int index) throws HiveException {
    for (int i = 0; i < codecs.length; i++) {
      holders.get(i).set(positions[i], codecs[i].toObject(rows.column(i), index));
    }
    return row;
  }

  private static final class Struct {
    private final List<String> names = new ArrayList<>();
    private final List<ObjectInspector> inspectors = new ArrayList<>();
    private final List<Object> values;

    Struct(List<Object> values) {
      this.values = values;
    }

    int add(String name, ObjectInspector fieldInspector, Object value) {
      names.add(name);
      inspectors.add(fieldInspector);
      values.add(value);
      return values.size() - 1;
    }

    StructObjectInspector inspector() {
      return ObjectInspectorFactory.getStandardStructObjectInspector(names, inspectors);
    }
  }
}
