package io.hivebraid.cli.hive;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.util.ClassUtil;

/**
 * Hadoop's local file system without two costs that would be most of a small query's time: the
 * chmod and readlink processes that it starts for each file, and the 80 MB copy of hive-exec that
 * each task is sent although it runs in this JVM.
 */
public final class InProcessFileSystem extends LocalFileSystem {
  static final String OUTSIDE = "outside the embedded Hive";

  private static final File HIVE_EXEC = new File(ClassUtil.findContainingJar(Driver.class));

  private static volatile File hiveExecStandIn = HIVE_EXEC;
  private static volatile java.nio.file.Path home;

  /** Called by Hadoop. */
  public InProcessFileSystem() {
    super(new Raw());
  }

  static void writeOnlyUnder(java.nio.file.Path directory) {
    home = directory;
  }

  private static void checkWrite(File file) throws IOException {
    if (home != null && !file.toPath().toAbsolutePath().normalize().startsWith(home)) {
      throw new IOException(file + " is " + OUTSIDE + ", so this command leaves it unchanged");
    }
  }

  static void shipInPlaceOfHiveExec(File standIn) {
    hiveExecStandIn = standIn;
  }

  /** The same, behind Hadoop's other file API. */
  public static final class ForFileContext extends DelegateToFileSystem {
    /** Called by Hadoop. */
    public ForFileContext(URI uri, Configuration conf) throws IOException, URISyntaxException {
      super(uri, new Raw(), conf, "file", false);
    }

    @Override
    public int getUriDefaultPort() {
      return -1;
    }
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public File pathToFile(Path path) {
      File file = super.pathToFile(path);
      return file.equals(HIVE_EXEC) ? hiveExecStandIn : file;
    }

    @Override
    public FileStatus getFileLinkStatus(Path path) throws IOException {
      return Files.isSymbolicLink(pathToFile(path).toPath())
          ? super.getFileLinkStatus(path)
          : getFileStatus(path);
    }

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission mode)
        throws IOException {
      checkWrite(pathToFile(path));
      return super.createOutputStreamWithMode(path, append, mode);
    }

    @Override
    protected boolean mkOneDirWithMode(Path path, File directory, FsPermission mode)
        throws IOException {
      if (!directory.exists()) {
        checkWrite(directory);
      }
      return super.mkOneDirWithMode(path, directory, mode);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      checkWrite(pathToFile(from));
      checkWrite(pathToFile(to));
      return super.rename(from, to);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      if (pathToFile(path).exists()) {
        checkWrite(pathToFile(path));
      }
      return super.delete(path, recursive);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      checkWrite(pathToFile(path));
      String bits =
          permission.getUserAction().SYMBOL
              + permission.getGroupAction().SYMBOL
              + permission.getOtherAction().SYMBOL;
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(), PosixFilePermissions.fromString(bits));
    }
  }
}
