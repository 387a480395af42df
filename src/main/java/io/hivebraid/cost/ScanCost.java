package io.hivebraid.cost;

import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.stats.TableStatistics;
import io.hivebraid.physical.SharedScan;
import io.hivebraid.plan.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * Costs a shared scan, and the separate scans that it replaces. How many rows a columnar reader
 * skips depends on how the table is sorted, which no statistic tells, so both extremes are offered.
 */
final class ScanCost {
  private final List<Stage> scans;
  private final Estimator estimator;
  private final Costs costs;
  private final TableStatistics table;
  private final boolean skipping;

  /** With {@code skipping}, a columnar reader reads only the rows that its filter keeps. */
  ScanCost(SharedScan shared, Estimator estimator, Costs costs, boolean skipping) {
    this.scans = shared.scans();
    this.estimator = estimator;
    this.costs = costs;
    this.table = estimator.table(shared.keeper().root());
    this.skipping = skipping && table != null && table.isColumnar();
  }

  Bill before() {
    Bill bill = new Bill();
    for (Stage scan : scans) {
      bill.work += scan(rowsRead(scan), estimator.output(scan.root()).width(), 1);
    }
    return bill;
  }

  Bill after() {
    Map<String, Double> widths = new HashMap<>();
    double all = 1;
    for (Stage scan : scans) {
      RowsEstimate rows = estimator.output(scan.root());
      rows.names().forEach(name -> widths.put(name, rows.column(name).width()));
      all = Math.max(all, rows.rows());
    }
    double read = MuxLoad.anyOf(all, scans.stream().mapToDouble(this::rowsRead).toArray());
    Bill bill = new Bill();
    bill.work =
        scan(read, widths.values().stream().mapToDouble(Double::doubleValue).sum(), scans.size());
    return bill;
  }

  private double scan(double rows, double width, int readers) {
    return costs.scanStart()
        + costs.read(rows, StockCost.decodedWidth(table, width))
        + costs.of(Weight.OPERATOR_ROW, rows * readers);
  }

  private double rowsRead(Stage scan) {
    RowsEstimate rows = estimator.output(scan.root());
    ExprNodeDesc pushed =
        skipping ? ((TableScanOperator) scan.root()).getConf().getFilterExpr() : null;
    return pushed == null ? rows.rows() : estimator.filter(rows, pushed).rows();
  }
}
