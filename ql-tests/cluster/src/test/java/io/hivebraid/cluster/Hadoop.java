package io.hivebraid.cluster;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/**
 * HDFS and YARN in this JVM, with tasks in JVMs of their own. All of them end with this one, by way
 * of bin/java. Their files and logs stay in target/cluster.
 */
public final class Hadoop {
  static final Path ROOT = Path.of(System.getProperty("braid.root")).toAbsolutePath().normalize();
  static final Path PLUGIN = ROOT.resolve("target/hive-braid.jar");
  static final Path DIRECTORY = ROOT.resolve("ql-tests/cluster/target/cluster");

  /**
   * The JDK of a Hive 3.1 that ql-tests/releases was built for; empty for the Hive of this build.
   */
  static final String RELEASE_JDK = System.getProperty("server.jdk", "");

  private static final int NODE_MANAGERS = 2;

  private static Hadoop running;

  private final Path site = DIRECTORY.resolve("etc");

  private Hadoop() throws IOException {
    for (NetworkInterface network : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      if (!network.isLoopback()) {
        throw new IllegalStateException(
            "The cluster would listen on " + network.getName() + ": start it by bin/java");
      }
    }
    FileUtils.deleteDirectory(DIRECTORY.toFile());
    System.setProperty("test.build.data", Files.createDirectories(DIRECTORY).toString());
    Configuration conf = new Configuration();
    load("hadoop.properties", conf);
    conf.set("hadoop.tmp.dir", DIRECTORY.resolve("tmp").toString());
    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf).build();
    // Where conf/hiverc expects it.
    hdfs.getFileSystem()
        .copyFromLocalFile(
            new org.apache.hadoop.fs.Path(PLUGIN.toUri()),
            new org.apache.hadoop.fs.Path("/apps/hive-braid/hive-braid.jar"));
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", NODE_MANAGERS);
    yarn.init(conf);
    yarn.start();
    writeSite(new Configuration(yarn.getConfig()));
  }

  /** Starts it if need be. */
  public static synchronized Hadoop get() throws IOException {
    if (running == null) {
      running = new Hadoop();
    }
    return running;
  }

  /** The cluster's settings, Hadoop, Tez, Hive and the tests. Braid is not among them. */
  String classPath() throws IOException {
    Path release = ROOT.resolve("ql-tests/releases/target/classpath");
    return site
        + File.pathSeparator
        + (RELEASE_JDK.isEmpty()
            ? System.getProperty("java.class.path")
            : Files.readString(release).strip());
  }

  static String serversJdk() {
    return RELEASE_JDK.isEmpty() ? System.getProperty("java.home") : RELEASE_JDK;
  }

  /** For processes that are short-lived and share two cores. */
  static List<String> javaOptions() throws IOException {
    List<String> options = new ArrayList<>(Files.readAllLines(ROOT.resolve("cli/jvm.options")));
    options.removeIf(line -> !line.startsWith("--add-opens") || !RELEASE_JDK.isEmpty());
    options.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    return options;
  }

  static void load(String resource, Configuration conf) throws IOException {
    Properties settings = new Properties();
    try (InputStream in = Hadoop.class.getResourceAsStream(resource)) {
      settings.load(in);
    }
    settings.stringPropertyNames().forEach(key -> conf.set(key, settings.getProperty(key)));
  }

  static void save(Configuration conf, Path file) throws IOException {
    Files.createDirectories(file.getParent());
    try (OutputStream out = Files.newOutputStream(file)) {
      conf.writeXml(out);
    }
  }

  private static void useRelease(Configuration conf) {
    // Hive gives Tez's tasks the variables of MapReduce's.
    for (String key :
        List.of(
            "yarn.app.mapreduce.am.env",
            "mapreduce.map.env",
            "mapreduce.reduce.env",
            "tez.am.launch.env")) {
      conf.set(key, "JAVA_HOME=" + RELEASE_JDK);
    }
    // The mini cluster names a class of its own, which that release's tasks lack.
    conf.unset("net.topology.node.switch.mapping.impl");
  }

  private void writeSite(Configuration conf) throws IOException {
    String options = String.join(" ", javaOptions()) + " -Xmx400m";
    for (String key :
        List.of(
            "yarn.app.mapreduce.am.command-opts",
            "mapreduce.map.java.opts",
            "mapreduce.reduce.java.opts",
            "tez.am.launch.cmd-opts",
            "tez.task.launch.cmd-opts")) {
      conf.set(key, options);
    }
    if (!RELEASE_JDK.isEmpty()) {
      useRelease(conf);
    }
    conf.setBoolean("yarn.is.minicluster", false);

    List<String> jars = new ArrayList<>(List.of(classPath().split(File.pathSeparator)));
    // That release's Tez logs by Log4j 1 itself, as do the tasks of a real cluster.
    jars.removeIf(
        jar -> !RELEASE_JDK.isEmpty() && jar.matches(".*/log4j-(slf4j-impl|1\\.2-api)-[^/]*"));
    conf.set("yarn.application.classpath", String.join(",", jars));
    conf.set("mapreduce.application.classpath", "${yarn.application.classpath}");
    // Each part of Hadoop reads its own defaults, which would override an earlier site file.
    for (String part : List.of("core", "hdfs", "yarn", "mapred", "tez")) {
      save(conf, site.resolve(part + "-site.xml"));
    }
  }
}
