package io.hivebraid.engine;

import io.hivebraid.compat.Features;
import io.hivebraid.physical.SharedScan;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.HashTableDummyOperator;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/** Makes one scan do for several. Each keeps its own filter below the scan. */
final class ScanMerger {
  private final UndoLog undoLog;

  ScanMerger(UndoLog undoLog) {
    this.undoLog = undoLog;
  }

  void merge(SharedScan shared) {
    TableScanOperator keeper = (TableScanOperator) shared.keeper().root();
    MapWork work = (MapWork) shared.keeper().work();
    List<TableScanDesc> scans = new ArrayList<>();
    for (Stage stage : shared.scans()) {
      scans.add(((TableScanOperator) stage.root()).getConf());
      if (stage != shared.keeper()) {
        OperatorLinks.moveChildren(stage.root(), keeper);
        takeOver(stage.work(), work);
      }
    }
    TableScanDesc scan = keeper.getConf();
    mergeFilters(scans, scan);
    undoLog.set(
        scan::getNeededColumnIDs,
        scan::setNeededColumnIDs,
        union(scans, TableScanDesc::getNeededColumnIDs));
    undoLog.set(
        scan::getNeededColumns,
        scan::setNeededColumns,
        union(scans, TableScanDesc::getNeededColumns));
    undoLog.set(
        scan::getReferencedColumns,
        scan::setReferencedColumns,
        union(scans, TableScanDesc::getReferencedColumns));
    // Without paths, nested columns are read whole.
    undoLog.set(
        scan::getNeededNestedColumnPaths, scan::setNeededNestedColumnPaths, new ArrayList<>());
    // It would drop the rows that one reader's map join does not want.
    undoLog.onUndo(Features.stopProbeDecoding(keeper, work));
  }

  private void takeOver(BaseWork from, BaseWork to) {
    Set<HashTableDummyOperator> tables = new LinkedHashSet<>();
    Stream.of(to.getDummyOps(), from.getDummyOps())
        .filter(Objects::nonNull)
        .forEach(tables::addAll);
    if (!tables.isEmpty()) {
      undoLog.set(to::getDummyOps, to::setDummyOps, new ArrayList<>(tables));
    }
    undoLog.set(
        to::isGatheringStats,
        to::setGatheringStats,
        to.isGatheringStats() || from.isGatheringStats());
  }

  /** The file reader may skip only the rows that no reader wants. */
  private void mergeFilters(List<TableScanDesc> scans, TableScanDesc scan) {
    List<ExprNodeDesc> filters = new ArrayList<>();
    for (TableScanDesc each : scans) {
      ExprNodeDesc filter =
          each.getFilterExpr() == null ? null : Expressions.copy(each.getFilterExpr());
      if (filter == null) {
        filters.clear();
        break;
      } else if (Expressions.indexOf(filters, filter) < 0) {
        filters.add(filter);
      }
    }
    ExprNodeGenericFuncDesc any =
        filters.isEmpty() ? null : (ExprNodeGenericFuncDesc) Expressions.or(filters);
    undoLog.set(scan::getFilterExpr, scan::setFilterExpr, any);
    undoLog.set(
        scan::getSerializedFilterExpr,
        scan::setSerializedFilterExpr,
        any == null ? null : SerializationUtilities.serializeExpression(any));
  }

  /** Null stands for all columns. */
  private static <T> List<T> union(
      List<TableScanDesc> scans, Function<TableScanDesc, List<T>> columns) {
    return scans.stream().map(columns).anyMatch(Objects::isNull)
        ? null
        : scans.stream()
            .flatMap(scan -> columns.apply(scan).stream())
            .distinct()
            .collect(Collectors.toCollection(ArrayList::new));
  }
}
