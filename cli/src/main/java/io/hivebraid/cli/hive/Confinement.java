package io.hivebraid.cli.hive;

import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * Keeps the embedded Hive from changing anything outside its own directory, so that a script's DROP
 * or INSERT OVERWRITE cannot harm the real files that it names. It guards against accidents: a
 * script's own functions and TRANSFORM programs can still do as they like.
 */
public final class Confinement {
  /** Part of the message of every refusal. */
  public static final String REFUSAL = InProcessFileSystem.OUTSIDE;

  private Confinement() {}

  /** Lasts until the JVM ends. Call it before the first session is opened. */
  public static void begin(EmbeddedHive hive) {
    InProcessFileSystem.writeOnlyUnder(hive.directory());
    Configuration.addDefaultResource("io/hivebraid/cli/hive/confinement.xml");
  }

  /** Keeps a script from turning to a real metastore, or to another local file system. */
  public static void enter(EmbeddedSession session) {
    session.forbid("hive.metastore.uris", "metastore.thrift.uris", "javax.jdo.", "fs.file.");
  }

  /** Whether a statement failed because it would have written outside. */
  public static boolean hasRefused(SQLException error) {
    String trace = ExceptionUtils.getStackTrace(error);
    // For a directory, or the LOCATION of a CTAS, Hive drops the cause.
    return trace.contains(REFUSAL) || HiveErrors.summary(error).contains("Error creating ");
  }

  /** Stands in for each file system of a cluster. */
  public static final class OutOfReach extends RawLocalFileSystem {
    @Override
    public void initialize(URI uri, Configuration conf) throws IOException {
      throw new IOException(uri + " is " + REFUSAL + "; reach it with --url");
    }
  }
}
