package io.hivebraid.cli.tpcds;

import io.hivebraid.cli.data.GeneratedDatabase;
import io.hivebraid.cli.data.GeneratedTable;
import io.trino.tpcds.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;

/** The 24 TPC-DS tables, none of them partitioned. */
public final class TpcdsDatabase extends GeneratedDatabase {
  /** The database for {@code scale}, where 1 gives 2.9 million rows of store_sales. */
  public TpcdsDatabase(BigDecimal scale, Consumer<String> progress) {
    super("tpcds", scale, progress);
  }

  @Override
  protected List<GeneratedTable<?>> tables(double scale) {
    return Table.getBaseTables().stream()
        .filter(table -> table != Table.DBGEN_VERSION)
        .<GeneratedTable<?>>map(table -> new TpcdsRows(table, scale))
        .toList();
  }
}
