package io.hivebraid.runtime.aggregate;

import io.hivebraid.compat.Descs;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.DecimalCodec;
import io.hivebraid.runtime.codec.FloatingCodec;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.Workspace;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** One aggregate function with its arguments. Part of the plan. */
public final class Call implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The built-in functions that work on whole columns. The others run in Hive's evaluators. */
  public enum Kind {
    COUNT,
    SUM_OF_COUNTS,
    SUM,
    MIN,
    MAX,
    HIVE
  }

  final Kind kind;
  final AggregationDesc function;
  final TypeInfo result;
  AggregationDesc merge;

  /**
   * A call.
   *
   * @param function Hive's description, with arguments on the step's input. Unless the kind is
   *     {@code HIVE}, they are plain columns.
   */
  public Call(Kind kind, AggregationDesc function, TypeInfo result) {
    this.kind = kind;
    this.function = function;
    this.result = result;
  }

  /** Names the function that turns this one's partial result into the final one. */
  public void finishWith(AggregationDesc second) {
    merge = second;
  }

  /** The input columns that the arguments read. */
  int[] columns(Schema input) {
    return Descs.parameters(function).stream()
        .filter(ExprNodeColumnDesc.class::isInstance)
        .mapToInt(argument -> input.names().indexOf(((ExprNodeColumnDesc) argument).getColumn()))
        .toArray();
  }

  Accumulator.Factory open(Schema input, Workspace workspace, Configuration conf)
      throws HiveException {
    if (!function.getDistinct() || kind == Kind.MIN || kind == Kind.MAX) {
      return openFunction(input, workspace, conf);
    }
    int[] columns = Arrays.stream(columns(input)).distinct().toArray();
    Accumulator.Factory plain = openFunction(input.project(columns), workspace, conf);
    return () -> new Distinct(columns, plain.create(), workspace);
  }

  private Accumulator.Factory openFunction(Schema input, Workspace workspace, Configuration conf)
      throws HiveException {
    if (kind == Kind.HIVE) {
      return Statistic.covers(this, input)
          ? new Statistic(this, input)
          : new HiveFunction(this, input, workspace, conf);
    }
    int[] columns = columns(input);
    if (kind == Kind.COUNT) {
      return () -> new Count(columns);
    } else if (kind == Kind.MIN || kind == Kind.MAX) {
      Column like = Codec.of(result).newColumn(0);
      return like instanceof LongColumn
          ? () -> new MinMax(columns[0], kind == Kind.MAX)
          : () -> new WideMinMax(columns[0], like, kind == Kind.MAX, workspace);
    }
    Codec codec = Codec.of(input.types().get(columns[0]));
    if (codec instanceof DecimalCodec) {
      DecimalCodec sums = (DecimalCodec) Codec.of(result);
      return () -> new DecimalSum(columns[0], (DecimalCodec) codec, sums);
    }
    return () -> new Sum(columns[0], codec instanceof FloatingCodec, kind == Kind.SUM_OF_COUNTS);
  }
}
