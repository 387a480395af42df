package io.hivebraid.runtime.operator;

import io.hivebraid.compat.Features;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.PTFPartition;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorMapJoinBaseOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinGenerateResultOperator;
import org.apache.hadoop.hive.ql.exec.vector.ptf.VectorPTFOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Makes Hive's operators pass on the rows that they hold back, as they must at the end of a cell.
 * For windows and vectorized operators Hive has no public way, so this reaches private members.
 */
public final class HeldRows {
  private HeldRows() {}

  /** Whether this release of Hive has the members that {@link #release} uses. */
  public static boolean isSupported() {
    Field invocation = FieldUtils.getField(PTFOperator.class, "ptfInvocation", true);
    return invocation != null
        && has(PTFOperator.class, "currentKeys", "process")
        && has(invocation.getType(), "inputPart", "finishPartition")
        && has(invocation.getType(), "inputPart", "startPartition")
        && (!Features.buffersWholePartitions()
            || has(VectorPTFOperator.class, "isFirstPartition", "finishPartition")
                && has(VectorPTFOperator.class, "allEvaluatorsAreStreaming", "getPartitionKey"))
        && has(VectorGroupByOperator.class, "processingMode", "changeToStreamingMode")
        && has(VectorMapJoinGenerateResultOperator.class, "overflowBatch", "forwardOverflow")
        && has(VectorMapJoinBaseOperator.class, "outputBatch", "flushOutput");
  }

  private static boolean has(Class<?> type, String field, String method) {
    return FieldUtils.getField(type, field, true) != null
        && Arrays.stream(type.getDeclaredMethods()).anyMatch(m -> m.getName().equals(method));
  }

  static void release(Operator<?> operator) throws HiveException {
    try {
      if (operator instanceof PTFOperator) {
        finishPartition(operator);
      } else if (operator instanceof VectorPTFOperator) {
        finishVectorPartition(operator);
      } else if (operator instanceof VectorGroupByOperator) {
        // Closing outputs every group. The new mode has none, and suits a partial aggregate too.
        ((VectorGroupByOperator) operator).closeOp(false);
        call(operator, VectorGroupByOperator.class, "changeToStreamingMode");
      } else if (operator instanceof VectorMapJoinGenerateResultOperator) {
        sendBatch(
            operator,
            VectorMapJoinGenerateResultOperator.class,
            "overflowBatch",
            "forwardOverflow");
      } else if (operator instanceof VectorMapJoinBaseOperator) {
        sendBatch(operator, VectorMapJoinBaseOperator.class, "outputBatch", "flushOutput");
      } else {
        operator.flush();
      }
    } catch (InvocationTargetException e) {
      throw new HiveException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new HiveException("Braid cannot end a cell in " + operator.getName(), e);
    }
  }

  private static void sendBatch(Operator<?> join, Class<?> type, String batch, String send)
      throws ReflectiveOperationException {
    if (((VectorizedRowBatch) FieldUtils.readField(join, batch, true)).size > 0) {
      call(join, type, send);
    }
  }

  private static Object call(Object target, Class<?> type, String name, Object... arguments)
      throws ReflectiveOperationException {
    Method method = type.getDeclaredMethod(name, ClassUtils.toClass(arguments));
    method.setAccessible(true);
    return method.invoke(target, arguments);
  }

  /** A window whose functions all stream holds nothing, and notices the next partition itself. */
  private static void finishVectorPartition(Operator<?> window)
      throws ReflectiveOperationException {
    if (Features.buffersWholePartitions()
        && !(Boolean) FieldUtils.readField(window, "allEvaluatorsAreStreaming", true)
        && !(Boolean) FieldUtils.readField(window, "isFirstPartition", true)) {
      Object key = call(window, VectorPTFOperator.class, "getPartitionKey");
      call(window, VectorPTFOperator.class, "finishPartition", key);
      FieldUtils.writeField(window, "isFirstPartition", true, true);
    }
  }

  /** Leaves the window with an empty buffer. It must stay the same one: functions refer to it. */
  private static void finishPartition(Operator<?> window) throws ReflectiveOperationException {
    if (FieldUtils.readField(window, "currentKeys", true) == null) {
      return;
    }
    FieldUtils.writeField(window, "currentKeys", null, true);
    Object invocation = FieldUtils.readField(window, "ptfInvocation", true);
    call(invocation, invocation.getClass(), "finishPartition");
    call(invocation, invocation.getClass(), "startPartition");
  }

  /** After the last cell, leaves a window as if it had seen no row, so it computes no empty one. */
  static void dropBuffer(Operator<?> operator) throws HiveException {
    if (!(operator instanceof PTFOperator)) {
      return;
    }
    try {
      Object invocation = FieldUtils.readField(operator, "ptfInvocation", true);
      Object buffer =
          invocation == null ? null : FieldUtils.readField(invocation, "inputPart", true);
      if (buffer != null) {
        ((PTFPartition) buffer).close();
        FieldUtils.writeField(invocation, "inputPart", null, true);
      }
    } catch (IllegalAccessException e) {
      throw new HiveException("Braid cannot close " + operator.getName(), e);
    }
  }
}
