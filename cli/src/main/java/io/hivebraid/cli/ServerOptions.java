package io.hivebraid.cli;

import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.walk.ServerTarget;
import io.hivebraid.cli.walk.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How to reach a HiveServer2. */
final class ServerOptions {
  private static final String PASSWORD_VARIABLE = "BRAID_PASSWORD";

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Use this HiveServer2, not the embedded Hive: jdbc:hive2://HOST:PORT/DATABASE.")
  private String url;

  @Option(names = "--user", paramLabel = "NAME", description = "The user name on the server.")
  private String user;

  @Option(
      names = "--ask-password",
      interactive = true,
      prompt = "Password: ",
      description = "Ask for the password. Otherwise it is read from " + PASSWORD_VARIABLE + ".")
  private String password;

  @Option(
      names = "--jar",
      paramLabel = "PATH",
      description = "ADD JAR this copy of hive-braid.jar, at a path that the server can read.")
  private String jar;

  @Spec private CommandSpec command;

  boolean isGiven() {
    if (url == null && (user != null || jar != null)) {
      throw new ParameterException(command.commandLine(), "--user and --jar need --url");
    }
    return url != null;
  }

  Target target(ServerTarget.Setup setup) throws IOException {
    // Without a host, the driver would start a Hive of its own in the working directory.
    if (!url.matches("(?s)jdbc:hive2://[^/;?#].*")) {
      throw new ParameterException(
          command.commandLine(), "--url must start with jdbc:hive2://HOST");
    }
    // The driver logs the URL, which may hold a password.
    EmbeddedHive.logTo(Path.of("/dev/null"));
    Properties login = new Properties();
    Optional.ofNullable(user).ifPresent(name -> login.setProperty("user", name));
    Optional.ofNullable(password)
        .or(() -> Optional.ofNullable(System.getenv(PASSWORD_VARIABLE)))
        .ifPresent(secret -> login.setProperty("password", secret));
    return new ServerTarget(
        url,
        login,
        session -> {
          if (jar != null) {
            session.execute("ADD JAR " + jar);
          }
          setup.apply(session);
        });
  }
}
