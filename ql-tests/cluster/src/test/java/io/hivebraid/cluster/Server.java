package io.hivebraid.cluster;

import static org.awaitility.Awaitility.await;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.script.Script;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hive.jdbc.HiveDriver;

/** A HiveServer2 in a process of its own, with its own metastore and the tables of shop.sql. */
public final class Server {
  /** How Braid gets into the server. */
  public enum Kind {
    /** It does not: each session has to add the jar. */
    BARE,
    /** By conf/braid-site.xml, under SQL-standard authorization, with a pool of Tez sessions. */
    INSTALLED
  }

  static final String ADMIN = "admin";

  private static final String SCHEMA =
      "/apache-hive-metastore-4.0.1-bin/scripts/metastore/upgrade/derby/hive-schema-4.0.0.derby.sql";

  private static Server running;

  private final Kind kind;
  private final Path directory;
  private final String classPath;
  private final int port;
  private final Process process;

  private Server(Kind kind) throws Exception {
    this.kind = kind;
    classPath = Hadoop.get().classPath();
    directory = Hadoop.DIRECTORY.resolve(kind.name().toLowerCase(Locale.ROOT));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Hadoop.save(site(), directory.resolve("conf/hive-site.xml"));
    URL schema = Server.class.getResource(SCHEMA);
    java(
            "-Dij.database=" + metastore() + ";create=true",
            "org.apache.derby.tools.ij",
            Path.of(schema.toURI()).toString())
        .waitFor();
    process = java("org.apache.hive.service.server.HiveServer2");
  }

  private Process java(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(tool("java"), "-Xmx1g"));
    command.addAll(Hadoop.javaOptions());
    // Hive's pool of plan writers holds classes softly, which a count of live objects must not see.
    command.add("-XX:SoftRefLRUPolicyMSPerMB=0");
    command.add("-Dhive.log.dir=" + directory);
    command.add("-Dlog4j.configurationFile=hive-log4j2.properties");
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(directory.resolve("tmp")));
    command.addAll(List.of("-cp", directory.resolve("conf") + File.pathSeparator + classPath));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .directory(directory.toFile())
        .redirectErrorStream(true)
        .redirectOutput(directory.resolve("console.log").toFile())
        .start();
  }

  /** Starts it if need be. The cluster has room for one server's jobs, so the other is stopped. */
  public static synchronized Server get(Kind kind) throws Exception {
    if (running != null && running.kind != kind) {
      running.process.destroy();
      running.process.waitFor();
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
    Process jcmd = new ProcessBuilder(tool("jcmd"), Long.toString(process.pid()), command).start();
    return new String(jcmd.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  private Configuration site() throws IOException {
    Configuration site = new Configuration(false);
    Hadoop.load("hive.properties", site);
    site.setInt("hive.server2.thrift.port", port);
    site.set("javax.jdo.option.ConnectionURL", metastore());
    site.set("hive.metastore.warehouse.dir", "/" + directory.getFileName() + "/managed");
    site.set("hive.metastore.warehouse.external.dir", "/" + directory.getFileName() + "/external");
    if (kind == Kind.INSTALLED) {
      site.addResource(Hadoop.ROOT.resolve("conf/braid-site.xml").toUri().toURL());
      site.set("hive.aux.jars.path", Hadoop.PLUGIN.toUri().toString());
      Hadoop.load("shared-server.properties", site);
    }
    return site;
  }

  private void loadTables() throws IOException, SQLException {
    await("HiveServer2 to start; see " + directory)
        .atMost(Duration.ofMinutes(5))
        .pollInterval(Duration.ofSeconds(1))
        .failFast(() -> !process.isAlive())
        .ignoreExceptionsInstanceOf(SQLException.class)
        .untilAsserted(() -> connect(ADMIN).close());
    try (Session admin = new Session(connect(ADMIN))) {
      if (kind == Kind.INSTALLED) {
        admin.execute("SET ROLE admin");
      }
      admin.run(Script.read(Server.class.getResource("shop.sql")), row -> {});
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
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
