package io.hivebraid.cluster;

import static org.awaitility.Awaitility.await;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.CompactionRequest;
import org.apache.hadoop.hive.metastore.api.CompactionType;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hive.jdbc.HiveDriver;
import org.apache.thrift.TException;
import org.awaitility.core.ThrowingRunnable;

/** A HiveServer2 in a process of its own, with its own metastore and the tables of shop.sql. */
public final class Server {
  /** How Braid gets into the server. */
  public enum Kind {
    /** It does not: each session has to add the jar. */
    BARE,
    /** By conf/braid-site.xml, under SQL-standard authorization, with a pool of Tez sessions. */
    INSTALLED,
    /** By conf/braid-site.xml, with a metastore process, and the services that run queries. */
    ADVISING_SERVICES,
    /** The same, with every legal rewrite made. */
    REWRITING_SERVICES;

    boolean hasServices() {
      return this == ADVISING_SERVICES || this == REWRITING_SERVICES;
    }
  }

  static final String ADMIN = "admin";

  private static final String SCHEMA =
      "/apache-hive-metastore-4.0.1-bin/scripts/metastore/upgrade/derby/hive-schema-4.0.0.derby.sql";

  private static final String METASTORE = "org.apache.hadoop.hive.metastore.HiveMetaStore";

  private static Server running;

  /** A kind that starts again gets a new directory, and with it a new warehouse. */
  private static int starts;

  private final Kind kind;
  private final Path directory;
  private final String classPath;
  private final int port;
  private final int metastorePort;
  private final Path installedJar;
  private final Deque<Process> processes = new ArrayDeque<>();

  private Server(Kind kind) throws Exception {
    this.kind = kind;
    classPath = Hadoop.get().classPath();
    directory = Hadoop.DIRECTORY.resolve(kind.name().toLowerCase(Locale.ROOT) + "-" + ++starts);
    port = freePort();
    metastorePort = freePort();
    installedJar = directory.resolve("auxlib/hive-braid.jar");
    if (kind != Kind.BARE) {
      FileUtils.copyFile(Hadoop.PLUGIN.toFile(), installedJar.toFile());
    }
    Hadoop.save(site(), directory.resolve("conf/hive-site.xml"));
    if (Hadoop.RELEASE_JDK.isEmpty()) {
      createSchema();
    }
    if (kind.hasServices()) {
      start(directory.resolve("metastore-process"), METASTORE, "-p", "" + metastorePort);
      awaitStart(() -> new Socket(InetAddress.getLoopbackAddress(), metastorePort).close());
    }
    start(directory, "org.apache.hive.service.server.HiveServer2");
    awaitStart(() -> connect(ADMIN).close());
  }

  private void createSchema() throws Exception {
    URL schema = Server.class.getResource(SCHEMA);
    java(
            directory,
            "-Dij.database=" + metastore() + ";create=true",
            "org.apache.derby.tools.ij",
            Path.of(schema.toURI()).toString())
        .waitFor();
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** Like bin/hive, it puts what is in auxlib/ on the class path and in hive.aux.jars.path. */
  private void start(Path home, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(arguments));
    if (Files.exists(installedJar)) {
      command.addAll(List.of("--hiveconf", "hive.aux.jars.path=" + installedJar.toUri()));
    }
    processes.push(java(home, command.toArray(String[]::new)));
  }

  private Process java(Path home, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(tool("java"), "-Xmx1g"));
    command.addAll(Hadoop.javaOptions());
    // Hive's pool of plan writers holds classes softly, which a count of live objects must not see.
    command.add("-XX:SoftRefLRUPolicyMSPerMB=0");
    command.add("-Dhive.log.dir=" + home);
    command.add("-Dlog4j.configurationFile=hive-log4j2.properties");
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(home.resolve("tmp")));
    command.add("-cp");
    command.add(
        String.join(
            File.pathSeparator, directory + "/conf", classPath, installedJar.getParent() + "/*"));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .directory(home.toFile())
        .redirectErrorStream(true)
        .redirectOutput(home.resolve("console.log").toFile())
        .start();
  }

  private void awaitStart(ThrowingRunnable connection) {
    await("the server to start; see " + directory)
        .atMost(Duration.ofMinutes(5))
        .pollInterval(Duration.ofSeconds(1))
        .failFast(() -> !processes.peek().isAlive())
        .ignoreExceptions()
        .untilAsserted(connection);
  }

  /** Starts it if need be. The cluster has room for one server's jobs, so the other is stopped. */
  public static synchronized Server get(Kind kind) throws Exception {
    if (running != null && running.kind != kind) {
      for (Process process : running.processes) {
        process.destroy();
        process.waitFor();
      }
      running = null;
    }
    if (running == null) {
      running = new Server(kind);
      running.loadTables();
    }
    return running;
  }

  public Connection connect(String user) throws SQLException {
    Properties login = new Properties();
    login.setProperty("user", user);
    return new HiveDriver().connect(url(), login);
  }

  String url() {
    return "jdbc:hive2://localhost:" + port;
  }

  /** Runs one of jcmd's commands on the server. */
  public String inspect(String command) throws IOException {
    Process jcmd = new ProcessBuilder(tool("jcmd"), "" + processes.peek().pid(), command).start();
    return new String(jcmd.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  /** ALTER TABLE would open the metastore's Derby database, which only one process can. */
  void requestCompaction(String table) throws TException {
    Configuration conf = MetastoreConf.newMetastoreConf();
    MetastoreConf.setVar(conf, MetastoreConf.ConfVars.THRIFT_URIS, metastoreUri());
    try (HiveMetaStoreClient client = new HiveMetaStoreClient(conf)) {
      client.compact2(new CompactionRequest("default", table, CompactionType.MAJOR));
    }
  }

  private String metastoreUri() {
    return "thrift://localhost:" + metastorePort;
  }

  /** The lines in which Braid has reported on a statement, whoever ran it. */
  List<String> reports() throws IOException {
    return Files.readAllLines(directory.resolve("hive.log")).stream()
        .filter(line -> line.contains("Braid: "))
        .toList();
  }

  private Configuration site() throws IOException {
    Configuration site = new Configuration(false);
    Hadoop.load("hive.properties", site);
    if (!Hadoop.RELEASE_JDK.isEmpty()) {
      Hadoop.load("hive3.properties", site);
    }
    site.setInt("hive.server2.thrift.port", port);
    site.set("javax.jdo.option.ConnectionURL", metastore() + ";create=true");
    site.set("hive.metastore.warehouse.dir", "/" + directory.getFileName() + "/managed");
    site.set("hive.metastore.warehouse.external.dir", "/" + directory.getFileName() + "/external");
    if (kind != Kind.BARE) {
      site.addResource(Hadoop.ROOT.resolve("conf/braid-site.xml").toUri().toURL());
    }
    if (kind == Kind.INSTALLED) {
      Hadoop.load("shared-server.properties", site);
    } else if (kind.hasServices()) {
      Hadoop.load("services.properties", site);
      site.set("hive.metastore.uris", metastoreUri());
    }
    if (kind == Kind.REWRITING_SERVICES) {
      site.set(Client.MODE, "always");
      site.setBoolean("hive.optimize.correlation.strict", true);
    }
    return site;
  }

  private void loadTables() throws IOException, SQLException {
    try (Session admin = new Session(connect(ADMIN))) {
      if (kind == Kind.INSTALLED) {
        admin.execute("SET ROLE admin");
      }
      for (ScriptStatement statement :
          Script.read(Server.class.getResource("shop.sql")).statements()) {
        // Hive 3 has no CTAS for an external table.
        admin.execute(
            Hadoop.RELEASE_JDK.isEmpty()
                ? statement.sql()
                : statement.sql().replace("EXTERNAL ", ""));
      }
      if (kind == Kind.INSTALLED) {
        for (String table : admin.execute("SHOW TABLES").lines()) {
          admin.execute("GRANT SELECT ON " + table + " TO ROLE public");
        }
      }
    }
  }

  private String metastore() {
    return "jdbc:derby:" + directory.resolve("metastore");
  }

  private static String tool(String name) {
    return Path.of(Hadoop.serversJdk(), "bin", name).toString();
  }
}
