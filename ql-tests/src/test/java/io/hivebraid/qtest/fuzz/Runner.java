package io.hivebraid.qtest.fuzz;

import java.sql.SQLException;

/** Runs a query either way. The query's own failure is an {@link Answer}, not an exception. */
interface Runner {
  Answer runStock(Query query) throws SQLException;

  Answer runBraid(Query query) throws SQLException;
}
