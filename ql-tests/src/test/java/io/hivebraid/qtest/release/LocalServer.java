package io.hivebraid.qtest.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Site;
import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.jdbc.HiveDriver;
import org.apache.hive.service.server.HiveServer2;

/**
 * A HiveServer2 on loopback, in a process of its own, with Hive's default log and without Braid.
 */
final class LocalServer {
  private final Path directory;
  private final int port;
  private final Process process;

  LocalServer(Path directory) throws IOException, InterruptedException {
    this.directory = Files.createDirectories(directory);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + SharedHive.ROOT.resolve("cli/jvm.options"),
                "-Xmx2g",
                "-XX:TieredStopAtLevel=1",
                "-Dlog4j.configurationFile=hive-log4j2.properties",
                "-Dhive.log.dir=" + logs(),
                "-Dhive.server2.thrift.bind.host=localhost",
                "-Dhive.server2.thrift.port=" + port,
                "-Dhive.server2.webui.port=-1",
                // As if the tables were too large for broadcasts.
                "-Dhive.auto.convert.join=false",
                "-cp",
                System.getProperty("java.class.path"),
                LocalServer.class.getName())
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("console.txt").toFile())
            .start();
    awaitLog("Starting ThriftBinaryCLIService on port");
  }

  /** Runs the server in the working directory. */
  public static void main(String[] arguments) throws IOException {
    Path home = Path.of("").toAbsolutePath();
    Site.install(
        home,
        Files.createDirectories(home.resolve("scratch")),
        "hive.server2.session.hook",
        "hive.exec.post.hooks");
    HiveServer2 server = new HiveServer2();
    server.init(new HiveConf());
    server.start();
  }

  String url() {
    return "jdbc:hive2://localhost:" + port;
  }

  Path logs() {
    return directory.resolve("logs");
  }

  Session connect() throws SQLException {
    return new Session(new HiveDriver().connect(url(), new Properties()));
  }

  /** Waits until the log has a match of {@code pattern}. */
  void awaitLog(String pattern) throws IOException, InterruptedException {
    Path log = logs().resolve("hive.log");
    Instant deadline = Instant.now().plus(Duration.ofMinutes(3));
    while (!Files.exists(log)
        || !Pattern.compile(pattern)
            .matcher(Files.readString(log, StandardCharsets.ISO_8859_1))
            .find()) {
      assertThat(process.isAlive() && Instant.now().isBefore(deadline))
          .as("%s in %s", pattern, log)
          .isTrue();
      Thread.sleep(200);
    }
  }

  /** Each file and folder of the tables, and for a file its time and its checksum. */
  Map<Path, String> warehouse() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(directory.resolve("warehouse"))) {
      for (Path file : all.toList()) {
        files.put(
            file,
            Files.isDirectory(file)
                ? ""
                : Files.getLastModifiedTime(file) + " " + FileUtils.checksumCRC32(file.toFile()));
      }
    }
    return files;
  }

  void stop() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }
}
