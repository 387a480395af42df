package io.hivebraid.cost.stats;

import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** What a type alone says about its values. */
public final class Types {
  private static final int TEXT_WIDTH = 20;
  private static final int NESTED_WIDTH = 64;

  private Types() {}

  /** The usual size of a value, in bytes. */
  public static double width(TypeInfo type) {
    switch (category(type)) {
      case VOID:
      case BOOLEAN:
      case BYTE:
        return 1;
      case SHORT:
        return 2;
      case INT:
      case FLOAT:
      case DATE:
        return 4;
      case DECIMAL:
        return ((DecimalTypeInfo) type).precision() <= 18 ? 8 : 16;
      case CHAR:
      case VARCHAR:
        return Math.min(TEXT_WIDTH, ((BaseCharTypeInfo) type).getLength());
      case STRING:
      case BINARY:
        return TEXT_WIDTH;
      case UNKNOWN:
        return NESTED_WIDTH;
      default:
        return 8;
    }
  }

  /** The least difference between two values; 0 where there is none to speak of. */
  public static double step(TypeInfo type) {
    switch (category(type)) {
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
      case DATE:
        return 1;
      case DECIMAL:
        return Math.pow(10, -((DecimalTypeInfo) type).scale());
      default:
        return 0;
    }
  }

  /** The most distinct values that a column can have. */
  public static double mostValues(TypeInfo type) {
    switch (category(type)) {
      case BOOLEAN:
        return 2;
      case BYTE:
        return 1 << 8;
      case SHORT:
      case DATE:
        return 1 << 16;
      case CHAR:
      case VARCHAR:
        return Math.pow(26, ((BaseCharTypeInfo) type).getLength());
      default:
        return Double.POSITIVE_INFINITY;
    }
  }

  /** Whether ANALYZE gathers statistics for a column of this type. */
  static boolean isAnalyzable(TypeInfo type) {
    return category(type) != PrimitiveCategory.UNKNOWN
        && category(type) != PrimitiveCategory.TIMESTAMPLOCALTZ;
  }

  /** UNKNOWN for a nested type. */
  public static PrimitiveCategory category(TypeInfo type) {
    return type instanceof PrimitiveTypeInfo
        ? ((PrimitiveTypeInfo) type).getPrimitiveCategory()
        : PrimitiveCategory.UNKNOWN;
  }
}
