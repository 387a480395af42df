package io.hivebraid.cost.sample;

import io.hivebraid.plan.Declined;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;

/** Runs of an ORC file, whose index leads to any row of a stripe. */
final class OrcRuns extends FileRuns {
  private static final int[] ALL_ROWS = Sample.first(Chunk.ROWS);

  /** A transactional file has a row's identity in five fields, and the row in this one. */
  private static final int ROW_FIELD = 5;

  private boolean isTransactional;
  private int[] fields;

  OrcRuns(FileStatus file, PartitionDesc partition, Schema columns, Configuration conf)
      throws HiveException {
    super(file, partition, columns, conf);
  }

  @Override
  int rowCost() {
    return 1;
  }

  @Override
  boolean read(int places, int runs, int runRows, Sink out)
      throws Declined, HiveException, IOException {
    Reader reader =
        OrcFile.createReader(file.getPath(), OrcFile.readerOptions(conf).useUTCTimestamp(true));

    try {
      return reader.getNumberOfRows() == 0 || read(reader, places, runs, runRows, out);
    } finally {
      // Only later releases of ORC keep the file open.
      if (reader instanceof Closeable) {
        ((Closeable) reader).close();
      }
    }
  }

  private boolean read(Reader reader, int places, int runs, int runRows, Sink out)
      throws Declined, HiveException, IOException {
    RecordReader rows = reader.rows(reader.options().include(chooseFields(reader.getSchema())));
    try {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch(Math.min(runRows, Chunk.ROWS));
      isWhole = reader.getNumberOfRows() <= (long) runs * runRows;
      boolean wantsMore = true;
      while (isWhole && wantsMore && rows.nextBatch(batch)) {
        wantsMore = out.accept(toChunk(batch));
      }
      for (int run = 0; !isWhole && wantsMore && run < runs; run++) {
        rows.seekToRow(firstRow(reader.getStripes(), places, (double) run / runs));
        wantsMore = !rows.nextBatch(batch) || out.accept(toChunk(batch));
      }
      return wantsMore;
    } finally {
      rows.close();
    }
  }

  /** The row that lies at some fraction of a few evenly spaced stripes. */
  private static long firstRow(List<StripeInformation> stripes, int places, double fraction) {
    int opened = Math.min(places, stripes.size());
    int stripe = (int) (((int) (fraction * opened) + 0.5) * stripes.size() / opened);
    return stripes.stream().limit(stripe).mapToLong(StripeInformation::getNumberOfRows).sum()
        + (long) (fraction * opened % 1 * stripes.get(stripe).getNumberOfRows());
  }

  /** Finds the columns by name or, in a file without names, by position. */
  private boolean[] chooseFields(TypeDescription schema) throws Declined {
    isTransactional = schema.getFieldNames().indexOf("originalTransaction") == 1;
    TypeDescription row = isTransactional ? schema.getChildren().get(ROW_FIELD) : schema;
    boolean[] included = new boolean[schema.getMaximumId() + 1];
    Arrays.fill(included, 0, row.getId() + 1, true);
    fields = new int[columns.size()];
    for (int i = 0; i < fields.length; i++) {
      if (isStored(i)) {
        int named = row.getFieldNames().indexOf(columns.names().get(i));
        fields[i] = named < 0 ? position(i) : named;
        TypeDescription field = row.getChildren().get(fields[i]);
        Declined.when(
            !widest(field.toString()).equalsIgnoreCase(widest(columns.types().get(i).toString())),
            "a file has a column as another type");
        Arrays.fill(included, field.getId(), field.getMaximumId() + 1, true);
      }
    }
    return included;
  }

  /** A table's type may have been widened to another that has the same kind of vector. */
  private static String widest(String type) {
    return type.replaceAll("^(tiny|small|big)?int$", "int")
        .replaceAll("^varchar.*", "string")
        .replaceAll("^decimal.*", "decimal");
  }

  private Chunk toChunk(VectorizedRowBatch batch) throws HiveException {
    ColumnVector[] vectors =
        isTransactional ? ((StructColumnVector) batch.cols[ROW_FIELD]).fields : batch.cols;
    Column[] values = newColumns();
    for (int i = 0; i < values.length; i++) {
      if (isStored(i)) {
        codecs[i].addVector(vectors[fields[i]], ALL_ROWS, 0, batch.size, values[i]);
      }
    }
    return finish(values, batch.size);
  }
}
