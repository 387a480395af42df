package io.hivebraid.cli.hive;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hive.jdbc.HiveDriver;

/**
 * A real Hive inside this JVM: HiveServer2, a Derby metastore, and Tez and MapReduce in local mode.
 * It opens no port, and keeps its tables and its log in one directory. Hive holds much static
 * state, so a JVM can start only one, and should end with {@link System#exit}.
 */
public final class EmbeddedHive {
  /** The system property that names the log file. */
  public static final String LOG_FILE = "braid.log.file";

  /** Held until the JVM ends. */
  private static FileChannel directoryLock;

  private final Path directory;

  private EmbeddedHive(Path directory) {
    this.directory = directory;
  }

  /** Starts Hive on {@code dataDirectory}, which is created if need be and keeps its tables. */
  public static synchronized EmbeddedHive start(Path dataDirectory) throws IOException {
    if (directoryLock != null) {
      throw new IllegalStateException("This JVM has already started an embedded Hive");
    }
    EmbeddedHive hive = new EmbeddedHive(Files.createDirectories(dataDirectory).toRealPath());
    hive.lockDirectory();
    FileUtils.deleteDirectory(hive.scratch().toFile());
    Files.createDirectories(hive.scratch());
    hive.configureLogging();
    Site.install(hive.directory, hive.scratch());
    return hive;
  }

  /** Starts Hive on a directory that is deleted when the JVM ends. */
  public static EmbeddedHive startTemporary() throws IOException {
    Path directory = Files.createTempDirectory("braid");
    EmbeddedHive hive = start(directory);
    // The lowest priority runs after the hooks with which Hive and Hadoop close their files.
    ShutdownHookManager.get()
        .addShutdownHook(() -> FileUtils.deleteQuietly(directory.toFile()), Integer.MIN_VALUE / 2);
    return hive;
  }

  /** Takes the tables of {@code snapshot}. Call it before the first session is opened. */
  public void restore(Snapshot snapshot) throws IOException, SQLException {
    snapshot.restoreTo(directory);
  }

  /** Opens a session on Tez, without Braid. The first one takes several seconds. */
  public EmbeddedSession openSession() throws SQLException {
    Connection connection = new HiveDriver().connect("jdbc:hive2://", new Properties());
    return new EmbeddedSession(connection, SessionCapture.take());
  }

  /** Where Hive and Braid log: the file named by {@link #LOG_FILE}, or one beside the tables. */
  public Path logFile() {
    return Path.of(System.getProperty(LOG_FILE, directory.resolve("hive.log").toString()));
  }

  Path directory() {
    return directory;
  }

  /** A directory for temporary files, on the warehouse's file system. */
  public Path scratch() {
    return directory.resolve("braid-scratch");
  }

  private void lockDirectory() throws IOException {
    FileChannel channel =
        FileChannel.open(
            directory.resolve("braid.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (channel.tryLock() == null) {
      channel.close();
      throw new IOException("another process is using the data directory " + directory);
    }
    directoryLock = channel;
  }

  /** Keeps the console clear of Hive's messages, which its JDBC driver has too. */
  public static void logTo(Path file) throws IOException {
    ConsoleFilter.install(new FileOutputStream(file.toFile(), true));
    System.setProperty(LOG_FILE, file.toString());
    System.setProperty(
        "log4j2.configurationFile", EmbeddedHive.class.getResource("log4j2.properties").toString());
  }

  private void configureLogging() throws IOException {
    logTo(logFile());
    System.setProperty("derby.stream.error.file", scratch().resolve("derby.log").toString());
  }
}
