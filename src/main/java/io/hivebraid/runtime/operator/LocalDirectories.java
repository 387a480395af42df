package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.store.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;
import org.apache.hadoop.mapred.JobConf;

/** Names spill files in the task's local directories, which the engine removes if the task dies. */
final class LocalDirectories implements Workspace.SpillDirectory {
  private final Configuration conf;
  private int files;

  LocalDirectories(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public File newFile() throws IOException {
    String[] directories =
        MapredContext.get() instanceof TezContext
            ? ((TezContext) MapredContext.get()).getTezProcessorContext().getWorkDirs()
            : new JobConf(conf).getLocalDirs();
    File directory =
        new File(new Path(directories[files++ % directories.length]).toUri().getPath());
    Files.createDirectories(directory.toPath());
    return File.createTempFile("braid", ".spill", directory);
  }
}
