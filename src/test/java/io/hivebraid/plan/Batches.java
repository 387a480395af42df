package io.hivebraid.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.VirtualColumn;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** One reused batch, filled with given rows in every form that a vectorized operator can meet. */
final class Batches {
  private final List<String> names;
  private final List<TypeInfo> types;
  private final List<DataTypePhysicalVariation> variations = new ArrayList<>();
  private final VectorizationContext context;
  private final VectorAssignRow assigner = new VectorAssignRow();
  private VectorizedRowBatch batch;

  /** With {@code decimal64}, decimal columns that fit a long are held in one, as a scan's are. */
  Batches(Map<String, TypeInfo> columns, HiveConf conf, boolean decimal64) throws HiveException {
    names = List.copyOf(columns.keySet());
    types = List.copyOf(columns.values());
    for (TypeInfo type : types) {
      variations.add(
          decimal64 && type instanceof DecimalTypeInfo decimal && decimal.precision() <= 18
              ? DataTypePhysicalVariation.DECIMAL_64
              : DataTypePhysicalVariation.NONE);
    }
    context = new VectorizationContext("test", names, types, variations, conf);
    assigner.init(types.stream().map(TypeInfo::getTypeName).toList());
  }

  VectorizationContext context() {
    return context;
  }

  ObjectInspector rowInspector() {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        names, types.stream().map(Extremes::inspector).toList());
  }

  /**
   * Loads the rows. With {@code sparse} they take every other position. With {@code repeating}, a
   * column of one value is marked so. Positions that hold no row keep earlier values.
   */
  VectorizedRowBatch fill(List<List<Object>> rows, boolean sparse, boolean repeating) {
    if (batch == null) {
      batch = create();
    }
    batch.reset();
    batch.size = rows.size();
    batch.selectedInUse = sparse;
    for (int row = 0; row < rows.size(); row++) {
      batch.selected[row] = sparse ? position(row, true) : 0;
    }
    for (int column = 0; column < types.size(); column++) {
      int at = column;
      boolean repeats =
          repeating && rows.stream().allMatch(row -> row.get(at) == rows.get(0).get(at));
      for (int row = 0; row < (repeats ? 1 : rows.size()); row++) {
        int position = repeats ? 0 : position(row, sparse);
        Object value = rows.get(row).get(column);
        if (value != null && batch.cols[column] instanceof Decimal64ColumnVector longs) {
          // Hive 3's assigner does not know these.
          longs.isNull[position] = false;
          longs.set(position, (HiveDecimalWritable) value);
        } else {
          assigner.assignRowColumn(batch, position, column, value);
        }
      }
      batch.cols[column].isRepeating = repeats;
    }
    return batch;
  }

  static int position(int row, boolean sparse) {
    return sparse ? 2 * row + 1 : row;
  }

  /** Made late, since it needs the scratch columns of everything compiled in the context. */
  private VectorizedRowBatch create() {
    return new VectorizedRowBatchCtx(
            names.toArray(String[]::new),
            types.toArray(TypeInfo[]::new),
            variations.toArray(DataTypePhysicalVariation[]::new),
            null,
            0,
            0,
            new VirtualColumn[0],
            context.getScratchColumnTypeNames(),
            context.getScratchDataTypePhysicalVariations())
        .createVectorizedRowBatch();
  }
}
