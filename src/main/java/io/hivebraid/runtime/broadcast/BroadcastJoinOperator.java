package io.hivebraid.runtime.broadcast;

import io.hivebraid.compat.BroadcastShim;
import io.hivebraid.runtime.codec.BatchKeys;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.Chunk;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.EnumUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.HashTableLoader;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinGenerateResultOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * A vectorized map join that looks a batch's keys up together, in a {@link BroadcastTable}. The
 * expressions, and the cache that gives all tasks of a container one table, stay Hive's.
 */
public final class BroadcastJoinOperator extends VectorMapJoinGenerateResultOperator {
  private static final long serialVersionUID = 1L;

  /** Hive's variations, by name, since not every release has them all. */
  private enum Kind {
    INNER,
    INNER_BIG_ONLY,
    OUTER,
    LEFT_SEMI,
    LEFT_ANTI
  }

  private transient Kind kind;
  private transient BatchKeys keys;
  private transient BroadcastTable table;
  private transient PairOutput output;

  /** The rows of the batch that may be output, and the first match of each. */
  private transient int[] rows;

  private transient int[] firsts;

  /** The pairs of rows that wait for a batch of their own. */
  private transient int[] pairRows;

  private transient int[] pairMatches;

  /** For Kryo. */
  BroadcastJoinOperator() {}

  /** What takes the place of a join that {@link #covers} accepts. It is linked to nothing. */
  public BroadcastJoinOperator(VectorMapJoinCommonOperator stock) throws HiveException {
    super(
        stock.getCompilationOpContext(),
        stock.getConf(),
        stock.getInputVectorizationContext(),
        stock.getVectorDesc());
  }

  /** Whether an operator is a join that this one can replace. */
  public static boolean covers(Operator<?> operator) {
    if (!(operator instanceof VectorMapJoinCommonOperator)) {
      return false;
    }
    VectorMapJoinCommonOperator join = (VectorMapJoinCommonOperator) operator;
    VectorMapJoinDesc vectors = (VectorMapJoinDesc) join.getVectorDesc();
    Kind kind = kind(vectors);
    List<TypeInfo> types =
        BroadcastTable.compared(
            Arrays.asList(vectors.getVectorMapJoinInfo().getBigTableKeyTypeInfos()));
    List<TypeInfo> output =
        Arrays.asList(BroadcastShim.CURRENT.values(vectors.getVectorMapJoinInfo()).getTypeInfos());
    return kind != null
        && !join.getConf().isHybridHashJoin()
        && !join.getConf().isDynamicPartitionHashJoin()
        && !types.isEmpty()
        && types.equals(BroadcastTable.keyTypes(join.getConf()))
        && types.stream()
            .allMatch(
                type ->
                    type.getTypeName()
                        .matches("boolean|(tiny|small|big)?int|date|string|decimal.*"))
        && Collections.indexOfSubList(BroadcastTable.valueTypes(join.getConf()), output) == 0
        && BroadcastTable.valueTypes(join.getConf()).stream().allMatch(Codec::isPlain)
        && !misreadsDecimals(join)
        // Hive's anti join on one string drops rows whose key is NULL, in some batches.
        && !(kind == Kind.LEFT_ANTI
            && vectors.getHashTableKeyType() == VectorMapJoinDesc.HashTableKeyType.STRING);
  }

  /** Whether Hive copies a decimal column as if it had the wider type of the other side's key. */
  private static boolean misreadsDecimals(VectorMapJoinCommonOperator join) {
    VectorMapJoinInfo info = ((VectorMapJoinDesc) join.getVectorDesc()).getVectorMapJoinInfo();
    int[] columns = info.getBigTableValueColumnMap();
    TypeInfo[] types = info.getBigTableValueTypeInfos();
    try {
      for (int i = 0; i < columns.length; i++) {
        if (types[i] instanceof DecimalTypeInfo
            && !types[i].equals(join.getInputVectorizationContext().getTypeInfo(columns[i]))) {
          return true;
        }
      }
      return false;
    } catch (HiveException unknownType) {
      return true;
    }
  }

  private static Kind kind(VectorMapJoinDesc join) {
    return EnumUtils.getEnum(Kind.class, join.getVectorMapJoinVariation().name());
  }

  @Override
  protected HashTableLoader getHashTableLoader(Configuration hconf) {
    return new BroadcastLoader();
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    kind = kind(vectorDesc);
    keys = new BatchKeys(BroadcastTable.keyTypes(conf), bigTableKeyColumnMap);
    table = null;
    rows = new int[Chunk.ROWS];
    firsts = new int[Chunk.ROWS];
    pairRows = new int[Chunk.ROWS];
    pairMatches = new int[Chunk.ROWS];
  }

  @Override
  public void process(Object row, int tag) throws HiveException {
    if (table == null) {
      table = BroadcastLoader.table(mapJoinTables[posSingleVectorMapJoinSmallTable]);
      output = new PairOutput(table, vectorMapJoinInfo, outputProjection, outputTypeInfos);
    }
    processBatch((VectorizedRowBatch) row);
  }

  @Override
  public void processBatch(VectorizedRowBatch batch) throws HiveException {
    int count = kind == Kind.OUTER ? probeKeepingAll(batch) : probe(batch);
    select(batch, count);
    if (count == 0) {
      return;
    }
    evaluate(bigTableValueExpressions, batch);
    if (kind == Kind.LEFT_SEMI || kind == Kind.LEFT_ANTI) {
      forwardBigTableBatch(batch);
    } else if (hasRepeats(count)) {
      forwardPairs(batch, count);
    } else {
      output.inPlace(batch, rows, firsts, count);
      forwardBigTableBatch(batch);
    }
  }

  /** Notes the rows that have a match, or for an anti join have none, and returns their number. */
  private int probe(VectorizedRowBatch batch) throws HiveException {
    int[] found = lookUp(batch);
    int[] selected = BatchKeys.rows(batch);
    int wanted = kind == Kind.LEFT_ANTI ? 0 : 1;
    int count = 0;
    for (int i = 0; i < found.length; i++) {
      rows[count] = selected[i];
      firsts[count] = found[i];
      // The sign says that there is no match. A branch on it could not be predicted.
      count += found[i] >>> 31 ^ wanted;
    }
    return count;
  }

  /** An outer join keeps the rows that its filter drops, as rows without a match. */
  private int probeKeepingAll(VectorizedRowBatch batch) throws HiveException {
    int count = batch.size;
    System.arraycopy(BatchKeys.rows(batch), 0, rows, 0, count);
    int[] found = lookUp(batch);
    int[] selected = BatchKeys.rows(batch);
    for (int i = 0, next = 0; i < count; i++) {
      boolean passed = next < found.length && selected[next] == rows[i];
      firsts[i] = passed ? found[next++] : KeyIndex.NONE;
    }
    return count;
  }

  /** Filters the batch, and returns the first match of each row that is then selected. */
  private int[] lookUp(VectorizedRowBatch batch) throws HiveException {
    evaluate(bigTableFilterExpressions, batch);
    evaluate(bigTableKeyExpressions, batch);
    return table.firstRows(keys.read(batch));
  }

  private boolean hasRepeats(int count) {
    for (int i = 0; i < count; i++) {
      if (table.next(firsts[i]) != KeyIndex.NONE) {
        return true;
      }
    }
    return false;
  }

  /** The pairs refer to the batch's strings, so none waits for the next batch. */
  private void forwardPairs(VectorizedRowBatch batch, int count) throws HiveException {
    int pairs = 0;
    for (int i = 0; i < count; i++) {
      int match = firsts[i];
      do {
        pairRows[pairs] = rows[i];
        pairMatches[pairs++] = match;
        match = table.next(match);
        if (pairs == Chunk.ROWS || i == count - 1 && match == KeyIndex.NONE) {
          output.into(overflowBatch, batch, pairRows, pairMatches, pairs);
          forwardOverflow();
          pairs = 0;
        }
      } while (match != KeyIndex.NONE);
    }
  }

  private void select(VectorizedRowBatch batch, int count) {
    System.arraycopy(rows, 0, batch.selected, 0, count);
    batch.size = count;
    batch.selectedInUse = true;
  }

  private static void evaluate(VectorExpression[] expressions, VectorizedRowBatch batch)
      throws HiveException {
    for (int i = 0; expressions != null && batch.size > 0 && i < expressions.length; i++) {
      expressions[i].evaluate(batch);
    }
  }

  @Override
  public void closeOp(boolean abort) throws HiveException {
    super.closeOp(abort);
    table = null;
    output = null;
  }

  @Override
  protected String getLoggingPrefix() {
    return getClass().getName();
  }
}
