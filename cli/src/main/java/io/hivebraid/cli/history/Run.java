package io.hivebraid.cli.history;

/**
 * One execution of a statement.
 *
 * @param time when it ended, as "2024-01-31 02:00:00" and perhaps a fraction
 * @param database that of its session's latest USE; null if the log shows none
 * @param sql null if the log does not hold all of it
 * @param rewritten whether it ran on Braid's plan
 */
public record Run(
    String time, String database, String sql, double seconds, boolean rewritten, boolean failed) {
  Run in(String other) {
    return new Run(time, other, sql, seconds, rewritten, failed);
  }
}
