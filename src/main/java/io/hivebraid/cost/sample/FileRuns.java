package io.hivebraid.cost.sample;

import io.hivebraid.plan.Declined;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.io.IOConstants;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/** Reads runs of consecutive rows from one file of a table. */
abstract class FileRuns {
  /** Takes a run, or a part of a long one, and says whether more are wanted. */
  interface Sink {
    boolean accept(Chunk run) throws HiveException;
  }

  final FileStatus file;
  final PartitionDesc partition;
  final Schema columns;
  final Configuration conf;
  final Codec[] codecs;
  boolean isWhole = true;

  FileRuns(FileStatus file, PartitionDesc partition, Schema columns, Configuration conf)
      throws HiveException {
    this.file = file;
    this.partition = partition;
    this.columns = columns;
    this.conf = conf;
    codecs = Codec.of(columns.types());
  }

  /** A user's own format must not run in the server. */
  static FileRuns of(FileStatus file, PartitionDesc partition, Schema columns, Configuration conf)
      throws Declined, HiveException {
    Class<?> format = partition.getInputFileFormatClass();
    Declined.when(
        !format.getName().startsWith("org.apache.hadoop.")
            || !partition.getSerdeClassName().startsWith("org.apache.")
            || format.getSimpleName().contains("Symlink"),
        "Braid does not know the table's format");
    return format == OrcInputFormat.class
        ? new OrcRuns(file, partition, columns, conf)
        : new RowRuns(file, partition, columns, conf);
  }

  /**
   * Reads runs that are as far apart as the format allows, and says whether more are wanted.
   *
   * @param places the most stripes to open, unless a run is longer than the file
   */
  abstract boolean read(int places, int runs, int runRows, Sink out)
      throws Declined, HiveException, IOException;

  /** The time that a row takes, where one of ORC's takes 1. */
  abstract int rowCost();

  /** Whether the runs were all of the file. */
  final boolean isWhole() {
    return isWhole;
  }

  final boolean isStored(int column) {
    return partition.getPartSpec() == null
        || !partition.getPartSpec().containsKey(columns.names().get(column));
  }

  /** The place of a column among those that the partition stores. */
  final int position(int column) {
    String stored = partition.getProperties().getProperty(IOConstants.COLUMNS);
    return Arrays.asList(stored.split("[,\0]")).indexOf(columns.names().get(column));
  }

  final Column[] newColumns() {
    return Arrays.stream(codecs).map(codec -> codec.newColumn(0)).toArray(Column[]::new);
  }

  /** Fills in the partition columns. */
  final Chunk finish(Column[] values, int size) throws HiveException {
    for (int i = 0; i < values.length; i++) {
      if (!isStored(i)) {
        ObjectInspector type = Codec.inspector(columns.types().get(i));
        Object value =
            ObjectInspectorConverters.getConverter(
                    PrimitiveObjectInspectorFactory.javaStringObjectInspector, type)
                .convert(partition.getPartSpec().get(columns.names().get(i)));
        for (int row = 0; row < size; row++) {
          codecs[i].addObject(value, type, values[i]);
        }
      }
    }
    return new Chunk(values, size);
  }
}
