package io.hivebraid.cluster;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/**
 * The SQL function trouble(value, kind, rows, marker). It returns the value, and makes trouble for
 * its task at each multiple of that many rows. The marker file shows that it has.
 */
public final class Trouble extends GenericUDF {
  /** What happens to the task. */
  enum Kind {
    /** The first task to get there loses its process. */
    DIE,
    /** The first task to get there deletes all shuffled output, as if its nodes were lost. */
    LOSE_SHUFFLES,
    /** Every task pauses for a tenth of a second. */
    CRAWL,
    /** Every task in which a Demux is calling throws. */
    THROW_IN_DEMUX;

    /** One use of the function. */
    Use after(int rows) throws Exception {
      // Starting the cluster empties its directory.
      Hadoop.get();
      return new Use(this, rows, Files.createTempDirectory(Hadoop.DIRECTORY, "trouble"));
    }
  }

  record Use(Kind kind, int rows, Path directory) {
    String on(String value) {
      return "trouble(%s, '%s', %d, '%s')".formatted(value, kind, rows, marker());
    }

    Path marker() {
      return directory.resolve(kind.name());
    }
  }

  private transient long rows;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) {
    return arguments[0];
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    if (++rows % Integer.parseInt(arguments[2].get().toString()) == 0) {
      try {
        make(Kind.valueOf(arguments[1].get().toString()), Path.of(arguments[3].get().toString()));
      } catch (IOException | InterruptedException e) {
        throw new HiveException(e);
      }
    }
    return arguments[0].get();
  }

  private static void make(Kind kind, Path marker) throws IOException, InterruptedException {
    boolean isFirst = marker.toFile().createNewFile();
    if (kind == Kind.DIE && isFirst) {
      Runtime.getRuntime().halt(1);
    } else if (kind == Kind.LOSE_SHUFFLES && isFirst) {
      // The marker's directory stands beside those of the node managers.
      for (File output : shuffledOutputs(marker.getParent().getParent())) {
        Files.delete(output.toPath());
      }
    } else if (kind == Kind.CRAWL) {
      TimeUnit.MILLISECONDS.sleep(100);
    } else if (kind == Kind.THROW_IN_DEMUX && isInDemux()) {
      throw new IOException("The Demux was made to fail");
    }
  }

  /** The files that Tez's attempts have written for their consumers, with their indexes. */
  static List<File> shuffledOutputs(Path cluster) {
    return FileUtils.listFiles(cluster.toFile(), new String[] {"out", "index"}, true).stream()
        .filter(file -> file.getParentFile().getName().startsWith("attempt_"))
        .toList();
  }

  private static boolean isInDemux() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith(".DemuxOperator")));
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("trouble", children);
  }
}
