package io.hivebraid.runtime.expression;

import io.hivebraid.runtime.codec.BatchKeys;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.data.Repeats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * A costly function of a few columns, which Hive's expression computes once for each combination of
 * their values. It gives that up if they seldom repeat.
 */
public final class Memoized extends Shortcut {
  private static final long serialVersionUID = 1L;

  /** All the memos of a vertex together take no more, nor over a twentieth of the heap. */
  private static final long MOST_BYTES = 32 << 20;

  private int siblings = 1;

  private transient boolean hasGivenUp;
  private transient BatchKeys arguments;
  private transient Codec results;
  private transient KeyTable seen;
  private transient Column values;
  private transient long rows;

  /** For Kryo. */
  Memoized() {}

  /** Stands in for a function of some columns. They and its value are longs or bytes. */
  public Memoized(VectorExpression stock, int[] inputs) {
    super(stock, inputs);
  }

  /** Says how many memos share a task's memory. */
  public void setSiblings(int count) {
    siblings = count;
  }

  @Override
  boolean compute(VectorizedRowBatch batch) throws HiveException {
    if (hasGivenUp) {
      return false;
    }
    if (seen == null) {
      start(batch);
    }
    int[] selected = BatchKeys.rows(batch);
    int known = seen.size();
    int[] numbers = seen.add(arguments.read(batch), IntStream.range(0, inputs.length).toArray());
    if (seen.size() > known) {
      learn(batch, selected, numbers, known);
    }
    write(batch.cols[getOutputColumnNum()], selected, numbers);
    rows += batch.size;
    judge(known);
    return true;
  }

  private void start(VectorizedRowBatch batch) throws HiveException {
    List<TypeInfo> types = new ArrayList<>();
    Arrays.stream(inputs).forEach(input -> types.add(rawType(batch.cols[input])));
    arguments = new BatchKeys(types, inputs);
    results = Codec.of(rawType(batch.cols[getOutputColumnNum()]));
    seen = new KeyTable(inputs.length);
    values = results.newColumn(0);
    rows = 0;
  }

  /** A type that keeps whatever a vector holds, even if that is more than its own type does. */
  private static TypeInfo rawType(ColumnVector vector) {
    return vector instanceof BytesColumnVector
        ? TypeInfoFactory.stringTypeInfo
        : TypeInfoFactory.longTypeInfo;
  }

  /** Computes the first row of each new value. Those are numbered in order of arrival. */
  private void learn(VectorizedRowBatch batch, int[] selected, int[] numbers, int known)
      throws HiveException {
    VectorizedRowBatch firsts = new VectorizedRowBatch(0, seen.size() - known);
    firsts.numCols = batch.numCols;
    firsts.cols = batch.cols;
    firsts.selectedInUse = true;
    int[] newRows = KeyTable.firstRows(numbers, known);
    Arrays.setAll(firsts.selected, i -> selected[newRows[i]]);
    function.evaluate(firsts);
    results.addVector(batch.cols[getOutputColumnNum()], firsts.selected, 0, firsts.size, values);
  }

  private void write(ColumnVector out, int[] selected, int[] numbers) {
    out.isRepeating = false;
    for (int i = 0; i < numbers.length; i++) {
      boolean isNull = values.isNull(numbers[i]);
      out.isNull[selected[i]] = isNull;
      out.noNulls &= !isNull;
    }
    if (values instanceof BytesColumn) {
      BytesColumn texts = (BytesColumn) values;
      for (int i = 0; i < numbers.length; i++) {
        ((BytesColumnVector) out)
            .setRef(selected[i], texts.data(), texts.start(numbers[i]), texts.length(numbers[i]));
      }
    } else {
      for (int i = 0; i < numbers.length; i++) {
        ((LongColumnVector) out).vector[selected[i]] = ((LongColumn) values).get(numbers[i]);
      }
    }
  }

  private void judge(int known) {
    long limit = Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 20) / siblings;
    boolean isFull = seen.bytes() + values.bytes() > limit;
    hasGivenUp =
        isFull && !Repeats.paid(rows, seen.size()) || Repeats.failTrial(rows, known, seen.size());
    if (isFull || hasGivenUp) {
      seen = null;
      values = null;
    }
  }
}
