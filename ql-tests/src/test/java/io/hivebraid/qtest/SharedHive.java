package io.hivebraid.qtest;

import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.apache.commons.io.FileUtils;

/** The one embedded Hive that serves every suite in a JVM. It logs to target/ql-tests-N.log. */
public final class SharedHive {
  /** The root of the repository. */
  public static final Path ROOT =
      Path.of(System.getProperty("braid.root", ".")).toAbsolutePath().normalize();

  private static EmbeddedHive hive;
  private static ReleaseServer server;

  private SharedHive() {}

  /** Starts it if need be. */
  public static synchronized EmbeddedHive get() throws IOException {
    if (hive == null) {
      String name = "ql-tests-" + System.getProperty("braid.fork", "1") + ".log";
      Path log = Files.createDirectories(ROOT.resolve("target")).resolve(name);
      Files.deleteIfExists(log);
      System.setProperty(EmbeddedHive.LOG_FILE, log.toString());
      hive = EmbeddedHive.startTemporary();
    }
    return hive;
  }

  /** Starts the server that takes its place for some suites, if need be. */
  public static synchronized ReleaseServer server() throws IOException {
    if (server == null) {
      Path home = ROOT.resolve("target/release-server-" + System.getProperty("braid.fork", "1"));
      FileUtils.deleteDirectory(home.toFile());
      server =
          new ReleaseServer(
              home, "-Xmx3g", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256m");
    }
    return server;
  }

  /** A session without Braid, on the embedded Hive unless another release is wanted. */
  public static HiveSession openBareSession() throws IOException, SQLException {
    return ReleaseServer.isWanted() ? server().openSession() : get().openSession();
  }

  /** The jar under test. It is never on the class path. */
  public static Path pluginJar() {
    return ROOT.resolve(System.getProperty("braid.jar", "target/hive-braid.jar"));
  }

  /** A session for tiny tables, in which Braid makes every legal rewrite and hides no fault. */
  public static HiveSession openSession(Engine engine) throws IOException, SQLException {
    HiveSession session = openBareSession();
    session.useSmallBuffers();
    session.addJar(pluginJar());
    session.useBraid(true);
    session.set("hive.execution.engine", engine);
    session.set("hive.conf.validation", false);
    session.set("hive.optimize.correlation.mode", "always");
    session.set("hive.optimize.correlation.strict", true);
    session.set("hive.explain.user", false);
    session.failWithoutRetry();
    return session;
  }
}
