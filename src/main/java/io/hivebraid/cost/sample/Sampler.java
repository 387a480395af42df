package io.hivebraid.cost.sample;

import io.hivebraid.compat.Descs;
import io.hivebraid.config.Settings;
import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.KeyTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells how the values of some expressions are distributed over an operator's rows, by following
 * them back to the tables and computing them on a sample. A wrong answer costs only time.
 */
public final class Sampler {
  private static final Logger LOG = LoggerFactory.getLogger(Sampler.class);

  private final Plan plan;
  private final Estimator estimator;
  private final TableSamples tables;
  private final Settings settings;
  private final Map<List<Object>, KeyCounts> answers = new HashMap<>();

  public Sampler(Plan plan, Estimator estimator, TableSamples tables, Settings settings) {
    this.plan = plan;
    this.estimator = estimator;
    this.tables = tables;
    this.settings = settings;
  }

  /** The frequent keys of an operator's output, if it has enough rows for one to matter. */
  public KeyCounts counts(Operator<?> operator, List<ExprNodeDesc> keys) {
    if (!settings.isOn(Settings.CELL_SKEW)
        || keys.isEmpty()
        || estimator.output(operator).rows() < settings.hotRows()) {
      return KeyCounts.EVEN;
    }
    List<Object> question = new ArrayList<>(Collections.singleton(operator));
    keys.forEach(key -> question.add(key.getTypeString() + " " + key.getExprString()));
    return answers.computeIfAbsent(question, unasked -> count(operator, keys));
  }

  private KeyCounts count(Operator<?> operator, List<ExprNodeDesc> keys) {
    try {
      return hasEachOnce(operator, keys)
          ? KeyCounts.EVEN
          : new KeyCounts(read(operator, new Request(keys, null).rewritten(Expressions::copy)));
    } catch (Declined | HiveException | IOException | RuntimeException e) {
      // The message may quote a row, and users can see the higher levels of the log.
      LOG.debug("Braid has no sample of {}", operator, e);
      return KeyCounts.UNKNOWN;
    }
  }

  /** Whether the keys include all those of the aggregate that made the rows. */
  private static boolean hasEachOnce(Operator<?> operator, List<ExprNodeDesc> keys) {
    Operator<?> origin = Lineage.origin(operator);
    if (!(origin instanceof GroupByOperator)) {
      return false;
    }
    GroupByDesc group = ((GroupByOperator) origin).getConf();
    return keys.stream()
        .map(key -> Lineage.atOrigin(key, operator))
        .filter(ExprNodeColumnDesc.class::isInstance)
        .map(ExprNodeDesc::getExprString)
        .collect(Collectors.toSet())
        .containsAll(Descs.outputNames(group).subList(0, Aggregations.outputKeys(group).size()));
  }

  /** Answers a request on an operator's output. */
  Sample read(Operator<?> operator, Request request) throws Declined, HiveException, IOException {
    Declined.when(operator == null, "its rows come from no table");
    if (operator instanceof TableScanOperator) {
      return tables.read((TableScanOperator) operator, plan.stageOf(operator), request);
    } else if (operator instanceof CommonJoinOperator) {
      return new SampledJoin(operator, plan, estimator, this).read(request);
    } else if (operator instanceof GroupByOperator) {
      return groups((GroupByOperator) operator, request);
    }
    Request passed =
        operator instanceof FilterOperator
            ? request.where(((FilterOperator) operator).getConf().getPredicate())
            : request;
    return input(operator, passed.rewritten(value -> Lineage.through(value, operator)));
  }

  /** Answers a request on an operator's input. */
  private Sample input(Operator<?> operator, Request request)
      throws Declined, HiveException, IOException {
    Stage stage = plan.stageOf(operator);
    if (stage == null || stage.root() != operator) {
      return read(Lineage.above(operator), request);
    }
    Sample all = new Sample();
    for (Shuffle shuffle : stage.inputs()) {
      all.addAll(read(shuffle.source(), request.rewritten(shuffle::resolve)));
    }
    return all;
  }

  /** One row for each group in a sample of the input. Nothing is known of the results. */
  private Sample groups(GroupByOperator group, Request request)
      throws Declined, HiveException, IOException {
    Declined.when(group.getConf().isGroupingSetsPresent(), "it has grouping sets");
    List<ExprNodeDesc> keys = Aggregations.outputKeys(group.getConf());
    Schema schema =
        new Schema(
            Descs.outputNames(group.getConf()).subList(0, keys.size()), Expressions.types(keys));
    Sample.Change answer = request.on(schema.names()::contains).answer(schema);
    KeyTable seen = new KeyTable(keys.size());
    return input(group, new Request(keys, null).rewritten(Expressions::copy))
        .map(
            run -> {
              int known = seen.size();
              seen.add(run, Sample.first(keys.size()));
              int[] added = IntStream.range(known, seen.size()).toArray();
              return answer.apply(seen.keys().select(added, 0, added.length));
            });
  }
}
