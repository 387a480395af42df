package io.hivebraid.cli.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A read-only copy of an embedded Hive's metastore and warehouse. Any number of processes can start
 * from it at once, and nothing that they do to its tables changes it.
 */
public final class Snapshot {
  private static final String METASTORE = "metastore";
  private static final String WAREHOUSE = "warehouse";

  private final Path directory;

  /** The snapshot in {@code directory}, which need not exist yet. */
  public Snapshot(Path directory) {
    this.directory = directory.toAbsolutePath();
  }

  /** Whether it has been saved. */
  public boolean exists() {
    return Files.isDirectory(directory);
  }

  /** Saves the tables of a running Hive. The snapshot appears whole or not at all. */
  public void save(EmbeddedHive hive) throws IOException, SQLException {
    Path draft = Files.createTempDirectory(Files.createDirectories(directory.getParent()), "draft");
    try {
      FileUtils.copyDirectory(
          Files.createDirectories(hive.directory().resolve(WAREHOUSE)).toFile(),
          draft.resolve(WAREHOUSE).toFile());
      update(hive.directory(), "CALL SYSCS_UTIL.SYSCS_BACKUP_DATABASE(?)", draft.toString());
      Files.move(draft, directory, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another process may have saved the same tables first.
      if (!exists()) {
        throw e;
      }
    } finally {
      FileUtils.deleteDirectory(draft.toFile());
    }
  }

  /**
   * Fills an empty data directory. Data files are linked, which is safe as Hive never edits one.
   */
  void restoreTo(Path data) throws IOException, SQLException {
    FileUtils.copyDirectory(
        directory.resolve(METASTORE).toFile(), data.resolve(METASTORE).toFile());
    try (Stream<Path> files = Files.walk(directory.resolve(WAREHOUSE))) {
      for (Path file : files.toList()) {
        Path copy = data.resolve(directory.relativize(file));
        if (Files.isDirectory(file)) {
          Files.createDirectories(copy);
        } else {
          Files.createSymbolicLink(copy, file);
        }
      }
    }
    // The metastore holds absolute locations, under the warehouse that was saved.
    String warehouse = "file:" + data.resolve(WAREHOUSE);
    update(
        data,
        "UPDATE SDS SET LOCATION = CAST(? AS VARCHAR(3000))"
            + " || SUBSTR(LOCATION, (SELECT MAX(LENGTH(LOCATION_URI)) FROM CTLGS) + 1)",
        warehouse);
    update(data, "UPDATE DBS SET DB_LOCATION_URI = ?", warehouse);
    update(data, "UPDATE CTLGS SET LOCATION_URI = ?", warehouse);
  }

  private static void update(Path data, String sql, String parameter) throws SQLException {
    String url = "jdbc:derby:" + data.resolve(METASTORE);
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, parameter);
      statement.execute();
    }
  }
}
