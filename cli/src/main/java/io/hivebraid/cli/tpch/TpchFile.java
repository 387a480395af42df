package io.hivebraid.cli.tpch;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Generates part of a TPC-H table straight into an ORC file, which is far faster than INSERT. */
final class TpchFile {
  private TpchFile() {}

  /** The table's columns, as CREATE TABLE lists them. */
  static String columnList(TpchTable<?> table) {
    return table.getColumns().stream()
        .map(column -> column.getColumnName() + " " + type(column))
        .collect(Collectors.joining(", "));
  }

  /** Writes part number {@code part} of {@code parts}, counted from 1. */
  static <E extends TpchEntity> void write(
      TpchTable<E> table, double scale, int part, int parts, Path file) throws IOException {
    List<TpchColumn<E>> columns = table.getColumns();
    TypeDescription schema = TypeDescription.createStruct();
    columns.forEach(column -> schema.addField(column.getColumnName(), type(column)));
    VectorizedRowBatch batch = schema.createRowBatchV2();
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(new Configuration()).setSchema(schema))) {
      for (E entity : table.createGenerator(scale, part, parts)) {
        for (int i = 0; i < columns.size(); i++) {
          set(batch.cols[i], batch.size, columns.get(i), entity);
        }
        if (++batch.size == batch.getMaxSize()) {
          writer.addRowBatch(batch);
          batch.reset();
        }
      }
      writer.addRowBatch(batch);
    }
  }

  private static TypeDescription type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> TypeDescription.createLong();
      case INTEGER -> TypeDescription.createInt();
      case DATE -> TypeDescription.createDate();
      case DOUBLE -> TypeDescription.createDecimal().withScale(2).withPrecision(12);
      case VARCHAR -> TypeDescription.createString();
    };
  }

  private static <E extends TpchEntity> void set(
      ColumnVector vector, int row, TpchColumn<E> column, E entity) {
    if (vector instanceof BytesColumnVector strings) {
      byte[] bytes = column.getString(entity).getBytes(StandardCharsets.UTF_8);
      strings.setRef(row, bytes, 0, bytes.length);
      return;
    }
    ((LongColumnVector) vector).vector[row] =
        switch (column.getType().getBase()) {
          case INTEGER -> column.getInteger(entity);
          case DATE -> column.getDate(entity);
          // A 64-bit decimal of scale 2 is held in hundredths.
          case DOUBLE -> Math.round(column.getDouble(entity) * 100);
          default -> column.getIdentifier(entity);
        };
  }
}
