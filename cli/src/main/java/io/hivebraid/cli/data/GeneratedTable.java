package io.hivebraid.cli.data;

import io.hivebraid.cli.hive.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** A table whose rows go from a generator straight into ORC files, far faster than by INSERT. */
public abstract class GeneratedTable<E> {
  private final String name;
  private final int files;

  protected GeneratedTable(String name, int files) {
    this.name = name;
    this.files = files;
  }

  protected abstract TypeDescription schema();

  /** The rows of file number {@code file} of {@code files}, counted from 1. */
  protected abstract Iterable<E> rows(int file, int files);

  /** Null, a String, or a Long: an integer, a date in days, or a decimal without its point. */
  protected abstract Object value(E row, int column);

  String name() {
    return name;
  }

  void load(Session session, Path scratch) throws SQLException, IOException {
    Path folder = Files.createTempDirectory(scratch, name);
    IntStream.rangeClosed(1, files).parallel().forEach(file -> write(file, folder));
    TypeDescription schema = schema();
    String columns =
        schema.getFieldNames().stream()
            .map(column -> column + " " + schema.findSubtype(column))
            .collect(Collectors.joining(", "));
    session.execute("CREATE TABLE %s (%s) STORED AS ORC".formatted(name, columns));
    session.execute(
        "LOAD DATA INPATH '%s' INTO TABLE %s"
            .formatted(folder.toString().replaceAll("['\\\\]", "\\\\$0"), name));
    session.execute("ANALYZE TABLE " + name + " COMPUTE STATISTICS FOR COLUMNS");
  }

  private void write(int file, Path folder) {
    TypeDescription schema = schema();
    VectorizedRowBatch batch = schema.createRowBatchV2();
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(folder.resolve("part-" + file).toUri()),
            OrcFile.writerOptions(new Configuration()).setSchema(schema))) {
      for (E row : rows(file, files)) {
        for (int i = 0; i < batch.cols.length; i++) {
          set(batch.cols[i], batch.size, value(row, i));
        }
        if (++batch.size == batch.getMaxSize()) {
          writer.addRowBatch(batch);
          batch.reset();
        }
      }
      writer.addRowBatch(batch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void set(ColumnVector vector, int row, Object value) {
    if (value == null) {
      vector.noNulls = false;
      vector.isNull[row] = true;
    } else if (value instanceof String text) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      ((BytesColumnVector) vector).setRef(row, bytes, 0, bytes.length);
    } else {
      ((LongColumnVector) vector).vector[row] = (Long) value;
    }
  }
}
