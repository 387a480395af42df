package io.hivebraid.cli.hive;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Sends what Hive, Hadoop and Tez print on the console to the log, and lets the rest through. */
final class ConsoleFilter extends OutputStream {
  private static final Pattern NOISY = Pattern.compile("org\\.apache\\.(hadoop|hive|tez)\\.");

  private final OutputStream console;
  private final OutputStream log;

  private ConsoleFilter(OutputStream console, OutputStream log) {
    this.console = console;
    this.log = log;
  }

  static void install(OutputStream log) {
    System.setOut(
        new PrintStream(new ConsoleFilter(System.out, log), true, StandardCharsets.UTF_8));
    System.setErr(
        new PrintStream(new ConsoleFilter(System.err, log), true, StandardCharsets.UTF_8));
  }

  @Override
  public void write(int b) throws IOException {
    destination().write(b);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    destination().write(bytes, offset, length);
  }

  @Override
  public void flush() throws IOException {
    console.flush();
  }

  private OutputStream destination() {
    boolean noise =
        StackWalker.getInstance()
            .walk(frames -> frames.anyMatch(f -> NOISY.matcher(f.getClassName()).lookingAt()));
    return noise ? log : console;
  }
}
