package io.hivebraid.cli.tpch;

import io.hivebraid.cli.data.GeneratedTable;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import org.apache.orc.TypeDescription;

/** One TPC-H table. */
final class TpchRows<E extends TpchEntity> extends GeneratedTable<E> {
  private final TpchTable<E> table;
  private final double scale;

  TpchRows(TpchTable<E> table, double scale) {
    super(table.getTableName(), fileCount(table, scale));
    this.table = table;
    this.scale = scale;
  }

  /** Depends on the scale alone, so that every machine reads the same files. */
  private static int fileCount(TpchTable<?> table, double scale) {
    boolean large = table == TpchTable.LINE_ITEM || table == TpchTable.ORDERS;
    return large ? (int) Math.ceil(2 * scale) : 1;
  }

  @Override
  protected TypeDescription schema() {
    TypeDescription schema = TypeDescription.createStruct();
    table.getColumns().forEach(column -> schema.addField(column.getColumnName(), type(column)));
    return schema;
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

  @Override
  protected Iterable<E> rows(int file, int files) {
    return table.createGenerator(scale, file, files);
  }

  @Override
  protected Object value(E row, int position) {
    TpchColumn<E> column = table.getColumns().get(position);
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> column.getIdentifier(row);
      case INTEGER -> (long) column.getInteger(row);
      case DATE -> (long) column.getDate(row);
      case DOUBLE -> Math.round(column.getDouble(row) * 100);
      case VARCHAR -> column.getString(row);
    };
  }
}
