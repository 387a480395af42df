package io.hivebraid.releases;

import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.cli.hive.SessionSettings;
import io.hivebraid.qtest.fuzz.ReportListener;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.service.cli.session.HiveSessionHook;
import org.apache.hive.service.cli.session.HiveSessionHookContext;
import org.apache.hive.service.server.HiveServer2;

/**
 * A HiveServer2 of this release in the working directory, for the suites that need Java 17. What
 * they cannot do over JDBC, they ask for on its standard input. It ends when that does.
 */
public final class Server implements HiveSessionHook {
  private static final List<SessionState> SESSIONS = new CopyOnWriteArrayList<>();
  private static final List<SavedSettings> SAVED = new ArrayList<>();

  @Override
  public void run(HiveSessionHookContext context) {
    SESSIONS.add(SessionState.get());
  }

  public static void main(String[] arguments) throws IOException {
    PrintStream answers = new PrintStream(System.out, true, "UTF-8");
    System.setOut(System.err);
    BareHive.reinstall(Paths.get("").toAbsolutePath());
    ReportListener reports = new ReportListener();
    HiveConf conf = new HiveConf();
    conf.set("hive.server2.session.hook", Server.class.getName());
    HiveServer2 server = new HiveServer2();
    server.init(conf);
    server.start();
    BufferedReader requests =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      answers.println(answer(line.split(" "), reports));
    }
    Runtime.getRuntime().halt(0);
  }

  private static Object answer(String[] request, ReportListener reports) {
    switch (request[0]) {
      case "session":
        return SESSIONS.size() - 1;
      case "save":
        SAVED.add(new SessionSettings(SESSIONS.get(Integer.parseInt(request[1]))));
        return SAVED.size() - 1;
      case "restore":
        SAVED.get(Integer.parseInt(request[1])).restore();
        return "";
      case "collect":
        System.gc();
        return "";
      case "report":
        return reports.take().replace('\n', ' ');
      default:
        throw new IllegalArgumentException(request[0]);
    }
  }
}
