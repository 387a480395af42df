package io.hivebraid.qtest.fuzz;

import org.apache.hadoop.hive.ql.Driver;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;

/**
 * Hears the line that Braid logs for each query. EXPLAIN would compile the query once more. The
 * release tests compile it as Java 8.
 */
public final class ReportListener extends AbstractAppender implements AutoCloseable {
  private static final String LOGGER = Driver.class.getName();

  private final LoggerContext logging = LoggerContext.getContext(false);
  private volatile String line = "";

  @SuppressWarnings("deprecation") // The Log4j of Hive 3.1.2 has no later constructor.
  public ReportListener() {
    super("braid-report", null, null, true);
    start();
    LoggerConfig logger = new LoggerConfig(LOGGER, Level.INFO, true);
    logger.addAppender(this, Level.INFO, null);
    logging.getConfiguration().addLogger(LOGGER, logger);
    logging.updateLoggers();
  }

  @Override
  public void append(LogEvent event) {
    String message = event.getMessage().getFormattedMessage();
    if (message.startsWith("Braid: ")) {
      line = message;
    }
  }

  /** The line logged since the last call, or the empty string. */
  public String take() {
    String taken = line;
    line = "";
    return taken;
  }

  @Override
  public void close() {
    logging.getConfiguration().removeLogger(LOGGER);
    logging.updateLoggers();
  }
}
