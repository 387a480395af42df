package io.hivebraid.cost;

import io.hivebraid.compat.Descs;
import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.sample.Sampler;
import io.hivebraid.cost.stats.TableStatistics;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Costs the stages and operators of Hive's own plan. */
final class StockCost {
  private final Plan plan;
  private final Estimator estimator;
  private final Sampler sampler;
  private final Costs costs;
  private final Set<Stage> sampled = new HashSet<>();

  StockCost(Plan plan, Estimator estimator, Sampler sampler, Costs costs) {
    this.sampler = sampler;
    this.plan = plan;
    this.estimator = estimator;
    this.costs = costs;
  }

  /**
   * From now on, a sample tells the hot keys of these stages. It takes as long as the rest of
   * planning, so it is asked for only where a rewrite has to be priced with one too.
   */
  void sample(List<Stage> stages) {
    sampled.addAll(stages);
  }

  /** Some stages, with the shuffles and broadcasts into them. */
  Bill of(List<Stage> stages) {
    Bill bill = new Bill();
    bill.work +=
        costs.stageStart()
            * stages.stream()
                .filter(stage -> stage.vertex().equals(stage.stockVertex()))
                .map(Stage::vertex)
                .distinct()
                .count();
    for (Stage stage : stages) {
      Shuffle big = bigTable(stage);
      if (big == null) {
        add(stage, bill);
      } else {
        addMapJoin(stage, big, bill);
      }
    }
    return bill;
  }

  /** The input that MapReduce will stream once it has seen that the others are small; or null. */
  private Shuffle bigTable(Stage join) {
    if (join.mapJoinBytes() == 0 || join.inputs().isEmpty()) {
      return null;
    }
    Shuffle big = Collections.max(join.inputs(), Comparator.comparingDouble(this::fileBytes));
    double small = join.inputs().stream().mapToDouble(this::fileBytes).sum() - fileBytes(big);
    return small <= join.mapJoinBytes() ? big : null;
  }

  private double fileBytes(Shuffle input) {
    TableStatistics table = estimator.table(input.from().root());
    return table == null ? estimator.shuffled(input).bytes() : table.fileBytes();
  }

  private void addMapJoin(Stage join, Shuffle big, Bill bill) {
    for (Shuffle input : join.inputs()) {
      RowsEstimate sent = estimator.shuffled(input);
      bill.work += handOver(input, sent.rows(), sent.width());
      bill.work +=
          input == big
              ? costs.mapJoin(sent.rows(), estimator.pairs(join.root()))
              : costs.broadcast(sent.rows(), sent.width(), estimator.tasks(big.from()));
    }
    bill.work += join.operators().stream().skip(1).mapToDouble(this::work).sum();
  }

  private void add(Stage stage, Bill bill) {
    double received = 0;
    double rows = 0;
    double fullest = 0;
    for (Shuffle input : stage.inputs()) {
      RowsEstimate sent = estimator.shuffled(input);
      rows += sent.rows();
      if (input.isBroadcast()) {
        bill.work += costs.broadcast(sent.rows(), sent.width(), probingTasks(stage));
      } else if (!input.isLocal()) {
        fullest += sent.rows() * topShare(input);
        bill.bytes += sent.bytes();
        bill.work += handOver(input, sent.rows(), sent.width()) + send(input, sent);
        received += costs.stockReceive(sent.rows(), sent.width());
      }
    }
    double tasks = estimator.tasks(stage);
    for (Operator<?> operator : stage.operators()) {
      received += work(operator);
      bill.work += broadcasts(operator, tasks);
    }
    bill.addKeyed(received, tasks, fullest / Math.max(1, rows));
  }

  /** The tasks of a map join that is a stage of its own: those of its large side. */
  private double probingTasks(Stage join) {
    return join.inputs().stream()
        .filter(Shuffle::isLocal)
        .mapToDouble(large -> estimator.tasks(large.from()))
        .sum();
  }

  /** A hash join's inputs are partitioned but not sorted, and forwarded rows are neither. */
  private double send(Shuffle input, RowsEstimate sent) {
    boolean sorted = !(input.to().root() instanceof MapJoinOperator) && !input.isForwarded();
    return costs.stockSend(sent.rows(), sent.width())
        - (sorted ? 0 : costs.of(Weight.SORT_ROW, sent.rows()));
  }

  /** What it costs to bring rows from a reducer to the next shuffle. */
  double handOver(Shuffle shuffle, double rows, double width) {
    return shuffle.from().isScan() ? 0 : costs.intermediate(rows, width);
  }

  /** The small tables of a map join that runs in the given number of tasks. */
  double broadcasts(Operator<?> operator, double tasks) {
    double seconds = 0;
    for (SideEdge edge : plan.sideEdges()) {
      if (edge.kind() == SideEdge.Kind.BROADCAST && edge.target() == operator) {
        RowsEstimate small = estimator.output(edge.source());
        seconds += costs.broadcast(small.rows(), small.width(), tasks);
      }
    }
    return seconds;
  }

  /** What one operator does to its rows. A sink's work belongs to its shuffle. */
  double work(Operator<?> operator) {
    if (operator instanceof ReduceSinkOperator) {
      return 0;
    } else if (operator instanceof TableScanOperator) {
      RowsEstimate rows = estimator.output(operator);
      return costs.read(rows.rows(), decodedWidth(estimator.table(operator), rows.width()));
    } else if (operator instanceof CommonJoinOperator) {
      return join(operator);
    }
    double rows = estimator.input(operator).rows();
    if (Operators.isPartialAggregate(operator)) {
      return costs.hashAggregate(rows, groupsPerTask(operator));
    } else if (operator instanceof GroupByOperator) {
      return costs.of(Weight.AGGREGATE_ROW, rows);
    }
    return costs.of(
        operator instanceof PTFOperator ? Weight.WINDOW_ROW : Weight.OPERATOR_ROW, rows);
  }

  double groupsPerTask(Operator<?> partial) {
    return estimator.output(partial).rows() / estimator.tasks(plan.stageOf(partial));
  }

  /** A file that is not columnar is decoded whole, whichever columns are needed. */
  static double decodedWidth(TableStatistics table, double neededWidth) {
    return table == null || table.isColumnar()
        ? neededWidth
        : Math.max(neededWidth, table.fileBytesPerRow());
  }

  private double join(Operator<?> join) {
    double pairs = estimator.pairs(join);
    Stage stage = plan.stageOf(join);
    double rows =
        stage != null && stage.root() == join
            ? stage.inputs().stream()
                .filter(input -> !input.isBroadcast())
                .mapToDouble(input -> estimator.shuffled(input).rows())
                .sum()
            : estimator.input(join).rows();
    if (!(join instanceof MapJoinOperator)) {
      return costs.mergeJoin(rows, pairs);
    }
    double big = estimator.input(join).rows();
    return costs.mapJoin(big, pairs) + costs.of(Weight.BUILD_ROW, Math.max(0, rows - big));
  }

  /** Without partition columns, Hive spreads rows at random. */
  private double topShare(Shuffle input) {
    List<ExprNodeDesc> keys = Descs.partitionCols(input.desc());
    if (keys == null || keys.isEmpty()) {
      return 0;
    }
    RowsEstimate keyed = estimator.output(input.source(), keys);
    double share = keyed.topShare(keyed.names());
    return sampled.contains(input.to()) && estimator.tasks(input.to()) > 1
        ? Math.max(share, sampledShare(input, input.source(), keys))
        : share;
  }

  /** The share of the most frequent key in a sample. One is taken only where skew has a remedy. */
  double sampledShare(Shuffle shuffle, Operator<?> source, List<ExprNodeDesc> keys) {
    Operator<?> root = shuffle.to().root();
    return plan.engine().runsLoneSteps()
            && (root instanceof CommonJoinOperator || root instanceof GroupByOperator)
        ? sampler.counts(source, keys).topShare()
        : 0;
  }
}
