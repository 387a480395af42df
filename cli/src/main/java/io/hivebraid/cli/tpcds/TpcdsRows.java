package io.hivebraid.cli.tpcds;

import io.hivebraid.cli.data.GeneratedTable;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.apache.orc.TypeDescription;

/** One TPC-DS table. The generator gives a row as texts, first in a list of related rows. */
final class TpcdsRows extends GeneratedTable<List<List<String>>> {
  private final Table table;
  private final Column[] columns;
  private final double scale;

  TpcdsRows(Table table, double scale) {
    super(table.getName(), (int) Math.ceil(table.hasChild() || table.isChild() ? scale : 1));
    this.table = table;
    this.columns = table.getColumns();
    this.scale = scale;
  }

  @Override
  protected TypeDescription schema() {
    TypeDescription schema = TypeDescription.createStruct();
    for (Column column : columns) {
      schema.addField(column.getName(), type(column.getType()));
    }
    return schema;
  }

  private static TypeDescription type(ColumnType type) {
    return switch (type.getBase()) {
      case IDENTIFIER -> TypeDescription.createLong();
      case INTEGER -> TypeDescription.createInt();
      case DATE -> TypeDescription.createDate();
      case DECIMAL ->
          TypeDescription.createDecimal()
              .withScale(type.getScale().orElseThrow())
              .withPrecision(type.getPrecision().orElseThrow());
      case CHAR, VARCHAR, TIME -> TypeDescription.createString();
    };
  }

  @Override
  protected Iterable<List<List<String>>> rows(int file, int files) {
    return Results.constructResults(
        table,
        Session.getDefaultSession()
            .withScale(scale)
            .withTable(table)
            .withParallelism(files)
            .withChunkNumber(file));
  }

  @Override
  protected Object value(List<List<String>> related, int column) {
    String text = related.get(0).get(column);
    if (text == null) {
      return null;
    }
    ColumnType type = columns[column].getType();
    return switch (type.getBase()) {
      case IDENTIFIER, INTEGER -> Long.parseLong(text);
      case DATE -> LocalDate.parse(text).toEpochDay();
      case DECIMAL ->
          new BigDecimal(text).movePointRight(type.getScale().orElseThrow()).longValueExact();
      case CHAR, VARCHAR, TIME -> text;
    };
  }
}
