package io.hivebraid.transform;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.Features;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.LimitOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/** Decides which scans read the same rows, so that one could do for all. */
final class ScanIdentity {
  private final Plan plan;
  private final Map<Stage, Object> identities = new HashMap<>();

  ScanIdentity(Plan plan) {
    this.plan = plan;
  }

  /** Equal for the stages that can share a scan; the stage itself where it cannot. */
  Object of(Stage stage) {
    return identities.computeIfAbsent(
        stage,
        key -> {
          try {
            requireShareable(stage);
            return signature(stage);
          } catch (Declined byItself) {
            return stage;
          }
        });
  }

  /** The table that a stage scans, or null. */
  static Table table(Stage stage) {
    return Operators.readsTable(stage.root()) ? scan(stage).getTableMetadata() : null;
  }

  /** Declines a stage that is no scan of a table, or one that has to stay by itself. */
  void requireShareable(Stage stage) throws Declined {
    Declined.when(table(stage) == null, "it scans no table");
    Declined.when(stage.obstacle().isPresent(), stage.obstacle().orElse(null));
    TableScanDesc scan = scan(stage);
    Declined.when(
        table(stage).isNonNative() || table(stage).isDummyTable(),
        "a storage handler that Braid does not know reads the table");
    Declined.when(
        scan.getTableSample() != null
            || Descs.splitSamples((MapWork) stage.work()).containsKey(scan.getAlias())
            || stage.operators().stream().anyMatch(ScanIdentity::samples),
        "one of them reads a sample");
    Declined.when(
        scan.getRowLimit() >= 0
            || stage.operators().stream().anyMatch(LimitOperator.class::isInstance),
        "one of them stops early, at a LIMIT");
    Declined.when(
        scan.isGatherStats() || scan.getIncludedBuckets() != null,
        "one of them gathers statistics or reads only some buckets");
    Declined.when(
        stage.operators().stream().anyMatch(ScanIdentity::reliesOnFiles),
        "one of them joins by buckets, or relies on the order of the table's files");
    Declined.when(
        plan.sideEdges().stream()
            .filter(edge -> edge.to() == stage)
            .map(SideEdge::kind)
            .anyMatch(kind -> kind == SideEdge.Kind.PRUNING || kind == SideEdge.Kind.SEMIJOIN),
        "one of them would lose its dynamic pruning or semijoin filter");
  }

  private static boolean samples(Operator<?> operator) {
    return operator instanceof FilterOperator
        && ((FilterOperator) operator).getConf().getIsSamplingPred();
  }

  private static boolean reliesOnFiles(Operator<?> operator) {
    OperatorDesc desc = operator.getConf();
    return Operators.needsSortedRows(operator)
        || desc instanceof MapJoinDesc && ((MapJoinDesc) desc).isBucketMapJoin()
        || desc instanceof FilterDesc && ((FilterDesc) desc).isSortedFilter()
        || operator instanceof FileSinkOperator
            && ((FileSinkDesc) desc).isRemovedReduceSinkBucketSort();
  }

  /** The table, its snapshot and branch, the files, and the way in which they are read. */
  private static Object signature(Stage stage) {
    TableScanDesc scan = scan(stage);
    MapWork work = (MapWork) stage.work();
    Map<Path, Class<?>> files = new HashMap<>();
    Operators.directories(stage.root(), work)
        .forEach((path, partition) -> files.put(path, partition.getInputFileFormatClass()));
    Map<String, String> properties = new HashMap<>();
    if (scan.getOpProps() != null) {
      properties.putAll(scan.getOpProps());
    }
    // It matters only to authorization, which looks at the scans that Hive parsed.
    properties.remove("insideView");
    return Arrays.asList(
        table(stage).getFullyQualifiedName(),
        Features.metaTable(table(stage)),
        Features.version(scan),
        properties,
        scan.getVirtualCols(),
        work.getInputformat(),
        files);
  }

  private static TableScanDesc scan(Stage stage) {
    return ((TableScanOperator) stage.root()).getConf();
  }
}
