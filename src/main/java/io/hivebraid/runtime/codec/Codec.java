package io.hivebraid.runtime.codec;

import io.hivebraid.compat.Descs;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/**
 * Converts one Hive type between Hive's vectors or objects and a {@link Column}. Going in, it
 * normalizes a value as Hive's own shuffle does, and encodes it so that the column's equality and
 * order are the shuffle's. An instance serves one column of one thread.
 */
public abstract class Codec {
  private static final Set<PrimitiveCategory> SERIALIZED =
      EnumSet.of(
          PrimitiveCategory.VOID,
          PrimitiveCategory.TIMESTAMPLOCALTZ,
          PrimitiveCategory.INTERVAL_YEAR_MONTH,
          PrimitiveCategory.INTERVAL_DAY_TIME,
          PrimitiveCategory.UNKNOWN);

  /** The codec for a type. */
  public static Codec of(TypeInfo type) throws HiveException {
    if (type.getCategory() != ObjectInspector.Category.PRIMITIVE) {
      return new SerializedCodec(type);
    }
    PrimitiveTypeInfo primitive = (PrimitiveTypeInfo) type;
    switch (primitive.getPrimitiveCategory()) {
      case BOOLEAN:
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
      case DATE:
        return new IntegerCodec(primitive.getPrimitiveCategory());
      case FLOAT:
      case DOUBLE:
        return new FloatingCodec(primitive.getPrimitiveCategory());
      case DECIMAL:
        return DecimalCodec.of((DecimalTypeInfo) type);
      case STRING:
      case VARCHAR:
      case CHAR:
      case BINARY:
        return new TextCodec(primitive);
      case TIMESTAMP:
        return new TimestampCodec();
      default:
        return new SerializedCodec(type);
    }
  }

  public static Codec[] of(List<TypeInfo> types) throws HiveException {
    Codec[] codecs = new Codec[types.size()];
    for (int i = 0; i < codecs.length; i++) {
      codecs[i] = of(types.get(i));
    }
    return codecs;
  }

  /** Whether equal values of two types are encoded alike, and so hash and compare alike. */
  public static boolean encodesAlike(TypeInfo one, TypeInfo other) {
    return one.getTypeName().equals(other.getTypeName());
  }

  /** Whether values of the type can be handed to Hive's vectorized operators. */
  public static boolean fillsVectors(TypeInfo type) {
    switch (type.getCategory()) {
      case LIST:
        return fillsVectors(((ListTypeInfo) type).getListElementTypeInfo());
      case MAP:
        return fillsVectors(((MapTypeInfo) type).getMapKeyTypeInfo())
            && fillsVectors(((MapTypeInfo) type).getMapValueTypeInfo());
      case STRUCT:
        return Descs.fieldTypes((StructTypeInfo) type).stream().allMatch(Codec::fillsVectors);
      case UNION:
        return ((UnionTypeInfo) type)
            .getAllUnionObjectTypeInfos().stream().allMatch(Codec::fillsVectors);
      default:
        PrimitiveCategory category = ((PrimitiveTypeInfo) type).getPrimitiveCategory();
        return category != PrimitiveCategory.TIMESTAMPLOCALTZ
            && category != PrimitiveCategory.UNKNOWN;
    }
  }

  /** Whether the type is a boolean, number, string, binary, date or timestamp. */
  public static boolean isPlain(TypeInfo type) {
    return type instanceof PrimitiveTypeInfo
        && !SERIALIZED.contains(((PrimitiveTypeInfo) type).getPrimitiveCategory());
  }

  /** The inspector of the objects that {@link #toObject} gives for a type. */
  public static ObjectInspector inspector(TypeInfo type) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
  }

  public abstract Column newColumn(int capacity);

  /** Appends the vector's values at {@code rows[from]} and the following {@code count - 1}. */
  public void addVector(ColumnVector vector, int[] rows, int from, int count, Column out)
      throws HiveException {
    for (int i = 0; i < count; i++) {
      int index = vector.isRepeating ? 0 : rows[from + i];
      if (!vector.noNulls && vector.isNull[index]) {
        out.addNull();
      } else {
        addElement(vector, index, out);
      }
    }
  }

  /** Appends one of Hive's row-mode values. */
  public final void addObject(Object value, ObjectInspector inspector, Column out)
      throws HiveException {
    if (value == null) {
      out.addNull();
    } else {
      addNonNull(value, inspector, out);
    }
  }

  /** Sets the first {@code count} elements of a vector that has been reset. */
  public final void toVector(Column column, int from, int count, ColumnVector out) {
    if (column.hasNulls()) {
      out.noNulls = false;
      for (int i = 0; i < count; i++) {
        out.isNull[i] = column.isNull(from + i);
      }
    }
    setElements(column, from, count, out);
  }

  /** A column to sort by, in which a NULL inside a nested value is greater than any other. */
  public Column withInnerNullsLast(Column column) throws HiveException {
    return column;
  }

  /** A row's value as a writable, which the next call reuses; null for NULL. */
  public final Object toObject(Column column, int row) throws HiveException {
    return column.isNull(row) ? null : writable(column, row);
  }

  /** ANDed with a row's number, gives its index in the vector: always 0 if that repeats. */
  static int indexMask(ColumnVector vector) {
    return vector.isRepeating ? 0 : -1;
  }

  /**
   * Marks the vector's NULLs in rows of a column that were copied from it, from {@code first} on.
   */
  static void copyNulls(ColumnVector vector, int[] rows, int from, int first, LongColumn out) {
    int mask = indexMask(vector);
    for (int i = 0; !vector.noNulls && first + i < out.size(); i++) {
      if (vector.isNull[rows[from + i] & mask]) {
        out.setNull(first + i);
      }
    }
  }

  abstract void addElement(ColumnVector vector, int index, Column out) throws HiveException;

  abstract void addNonNull(Object value, ObjectInspector inspector, Column out)
      throws HiveException;

  abstract void setElements(Column column, int from, int count, ColumnVector out);

  abstract Object writable(Column column, int row) throws HiveException;
}
