package io.hivebraid.plan;

import com.google.common.base.Enums;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Types that Hive's vectors hold and treat alike. */
enum TypeFamily {
  BOOLEAN,
  INTEGER,
  FLOAT,
  DOUBLE,
  DECIMAL,
  STRING,
  VARCHAR,
  CHAR,
  BINARY,
  DATE,
  TIMESTAMP,
  /** The type of a bare NULL. */
  VOID,
  /** Nested types, intervals and timestamps with a time zone. */
  OTHER;

  static TypeFamily of(ExprNodeDesc value) {
    return of(value.getTypeInfo());
  }

  static TypeFamily of(TypeInfo type) {
    if (!(type instanceof PrimitiveTypeInfo)) {
      return OTHER;
    }
    switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        return INTEGER;
      default:
        return Enums.getIfPresent(
                TypeFamily.class, ((PrimitiveTypeInfo) type).getPrimitiveCategory().name())
            .or(OTHER);
    }
  }

  /** Whether each value is of one of the families. */
  static boolean all(List<ExprNodeDesc> values, TypeFamily... families) {
    return values.stream().allMatch(value -> of(value).isOneOf(families));
  }

  static boolean any(List<ExprNodeDesc> values, TypeFamily... families) {
    return values.stream().anyMatch(value -> of(value).isOneOf(families));
  }

  boolean isOneOf(TypeFamily... families) {
    return Arrays.asList(families).contains(this);
  }
}
