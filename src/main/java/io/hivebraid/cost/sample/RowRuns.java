package io.hivebraid.cost.sample;

import com.google.common.primitives.Ints;
import io.hivebraid.plan.Declined;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.io.IOConstants;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/** Runs of any file, through its input format. Only plain text can be entered in the middle. */
final class RowRuns extends FileRuns {
  private final JobConf job;
  private final Deserializer serDe;
  private final StructObjectInspector inspector;
  private final StructField[] fields;

  RowRuns(FileStatus file, PartitionDesc partition, Schema columns, Configuration conf)
      throws Declined, HiveException {
    super(file, partition, columns, conf);
    job = new JobConf(conf);
    job.setBoolean("hive.vectorized.execution.enabled", false);
    job.unset("hive.exec.plan");
    for (String key : Arrays.asList(IOConstants.COLUMNS, IOConstants.COLUMNS_TYPES)) {
      job.set(key, partition.getProperties().getProperty(key));
    }
    int[] stored = IntStream.range(0, columns.size()).filter(this::isStored).toArray();
    job.setBoolean(ColumnProjectionUtils.READ_ALL_COLUMNS, false);
    job.set(
        ColumnProjectionUtils.READ_COLUMN_IDS_CONF_STR,
        Ints.join(",", Arrays.stream(stored).map(this::position).toArray()));
    job.set(
        ColumnProjectionUtils.READ_COLUMN_NAMES_CONF_STR,
        String.join(",", columns.project(stored).names()));
    try {
      serDe = partition.getDeserializer(job);
      inspector = (StructObjectInspector) serDe.getObjectInspector();
    } catch (Exception e) {
      throw new HiveException(e);
    }
    fields = new StructField[columns.size()];
    for (int column : stored) {
      fields[column] = inspector.getStructFieldRef(columns.names().get(column));
      Declined.when(
          !fields[column]
              .getFieldObjectInspector()
              .getTypeName()
              .equals(columns.types().get(column).getTypeName()),
          "a partition has a column as another type");
    }
  }

  @Override
  int rowCost() {
    return 8;
  }

  @Override
  @SuppressWarnings("unchecked") // Hive keeps the class of a raw format.
  boolean read(int places, int runs, int runRows, Sink out) throws HiveException, IOException {
    InputFormat<Object, Writable> format =
        ReflectionUtils.newInstance(partition.getInputFileFormatClass(), job);
    boolean isText =
        TextInputFormat.class == partition.getInputFileFormatClass()
            && new CompressionCodecFactory(job).getCodec(file.getPath()) == null;
    int splits = isText ? runs : 1;
    boolean wantsMore = true;
    for (int split = 0; wantsMore && split < splits; split++) {
      long start = file.getLen() * split / splits;
      long length = file.getLen() * (split + 1) / splits - start;
      if (length > 0) {
        FileSplit part = new FileSplit(file.getPath(), start, length, new String[0]);
        try (RecordReader<Object, Writable> rows =
            format.getRecordReader(part, job, Reporter.NULL)) {
          wantsMore =
              read(rows, (long) runRows * runs / splits, Math.min(runRows, Chunk.ROWS), out);
        } catch (SerDeException e) {
          throw new HiveException(e);
        }
      }
    }
    return wantsMore;
  }

  private boolean read(RecordReader<Object, Writable> rows, long most, int runRows, Sink out)
      throws HiveException, IOException, SerDeException {
    Object key = rows.createKey();
    Writable value = rows.createValue();
    for (long left = most; left > 0; left -= runRows) {
      Column[] values = newColumns();
      int size = 0;
      for (; size < runRows && rows.next(key, value); size++) {
        Object row = serDe.deserialize(value);
        for (int i = 0; i < values.length; i++) {
          if (fields[i] != null) {
            codecs[i].addObject(
                inspector.getStructFieldData(row, fields[i]),
                fields[i].getFieldObjectInspector(),
                values[i]);
          }
        }
      }
      boolean wantsMore = out.accept(finish(values, size));
      if (!wantsMore || size < runRows) {
        return wantsMore;
      }
    }
    isWhole = false;
    return true;
  }
}
