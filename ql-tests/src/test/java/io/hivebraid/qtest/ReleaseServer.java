package io.hivebraid.qtest;

import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.SavedSettings;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hive.jdbc.HiveDriver;

/**
 * A HiveServer2 of Hive 3.1 on loopback, in a Java 8 process that ends with this one. It is the
 * release that ql-tests/releases was last built for, and {@code server.jdk} names the JDK.
 */
public final class ReleaseServer {
  private static final String JDK = System.getProperty("server.jdk", "");

  private final int port;
  private final Process process;
  private final PrintWriter requests;
  private final BufferedReader answers;

  /** Whether the suites are to run on such a server, and not on the embedded Hive. */
  public static boolean isWanted() {
    return !JDK.isEmpty();
  }

  /** Starts one with the tables that {@code directory} has. It logs there too. */
  public ReleaseServer(Path directory, String... javaOptions) throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path built = SharedHive.ROOT.resolve("ql-tests/releases/target");
    List<String> command = new ArrayList<>(List.of(JDK + "/bin/java", "-XX:+UseParallelGC"));
    command.addAll(List.of(javaOptions));
    command.addAll(
        List.of(
            "-Dhive.server2.thrift.bind.host=localhost",
            "-Dhive.server2.thrift.port=" + port,
            "-Dhive.server2.webui.port=-1",
            "-cp",
            built.resolve("test-classes")
                + File.pathSeparator
                + Files.readString(built.resolve("classpath")).strip(),
            "io.hivebraid.releases.Server"));
    process =
        new ProcessBuilder(command)
            .directory(Files.createDirectories(directory).toFile())
            .redirectError(directory.resolve("console.txt").toFile())
            .start();
    requests = new PrintWriter(process.getOutputStream(), true, StandardCharsets.UTF_8);
    answers = process.inputReader(StandardCharsets.UTF_8);
    ask("session");
  }

  public synchronized HiveSession openSession() throws SQLException {
    return new RemoteSession(connect(), ask("session"), false);
  }

  /** A session that collects the server's garbage whenever its settings are put back. */
  public synchronized HiveSession openTimedSession() throws SQLException {
    return new RemoteSession(connect(), ask("session"), true);
  }

  /** The line that Braid has logged since the last call, or the empty string. */
  public String takeReport() {
    return ask("report");
  }

  /** The server opens its port a little after it has started. */
  private Connection connect() throws SQLException {
    return new HiveDriver()
        .connect("jdbc:hive2://localhost:" + port + "/;retries=30", new Properties());
  }

  private synchronized String ask(String request) {
    requests.println(request);
    try {
      String answer = answers.readLine();
      if (answer == null) {
        throw new IOException("the server has ended; see its console.txt");
      }
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class RemoteSession extends HiveSession {
    private final String number;
    private final boolean isTimed;

    RemoteSession(Connection connection, String number, boolean isTimed) {
      super(connection);
      this.number = number;
      this.isTimed = isTimed;
    }

    @Override
    public SavedSettings saveSettings() {
      String saved = ask("save " + number);
      return () -> {
        ask("restore " + saved);
        if (isTimed) {
          ask("collect");
        }
      };
    }

    /** Hive 3 has no strategy for Calcite's faults, and this one does nothing without settings. */
    @Override
    public void failWithoutRetry() throws SQLException {
      set("hive.query.reexecution.strategies", "overlay");
    }
  }
}
