package io.hivebraid.cli.tpch;

import io.hivebraid.cli.data.GeneratedDatabase;
import io.hivebraid.cli.data.GeneratedTable;
import io.hivebraid.cli.script.Script;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The TPC-H tables, and two that are derived from lineitem. */
public final class TpchDatabase extends GeneratedDatabase {
  /** The database for {@code scale}, where 1 gives six million rows of lineitem. */
  public TpchDatabase(BigDecimal scale, Consumer<String> progress) {
    super("tpch", scale, progress);
  }

  @Override
  protected List<GeneratedTable<?>> tables(double scale) {
    List<GeneratedTable<?>> tables = new ArrayList<>();
    TpchTable.getTables().forEach(table -> tables.add(new TpchRows<>(table, scale)));
    return tables;
  }

  @Override
  protected List<Script> derivations() throws IOException {
    return List.of(
        Script.read(TpchDatabase.class.getResource("clicks.sql")),
        Script.read(TpchDatabase.class.getResource("edges.sql")));
  }
}
