package io.hivebraid.cli.history;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.CountingInputStream;
import org.apache.commons.lang3.StringUtils;

/** The lines of a log file, gzipped or not, in bounded memory. */
final class LogLines implements Closeable {
  /** A longer line is cut off here. */
  static final int LONGEST = 1_000_000;

  private static final int BUFFER = 1 << 16;

  private final CountingInputStream bytes;
  private final Reader reader;
  private final char[] buffer = new char[BUFFER];
  private int position;
  private int limit;

  LogLines(Path file, Charset charset) throws IOException {
    bytes = new CountingInputStream(Files.newInputStream(file));
    try {
      // Bytes that are not text become U+FFFD, since any message in a log may hold some.
      reader =
          new InputStreamReader(
              file.toString().endsWith(".gz") ? new GZIPInputStream(bytes, BUFFER) : bytes,
              charset);
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** The next line without its ending, or null after the last. */
  String next() throws IOException {
    StringBuilder line = null;
    while (position < limit || fill()) {
      int start = position;
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      line = line == null ? new StringBuilder(position - start) : line;
      line.append(buffer, start, Math.min(position - start, LONGEST - line.length()));
      if (position < limit) {
        position++;
        break;
      }
    }
    return line == null ? null : StringUtils.removeEnd(line.toString(), "\r");
  }

  /** Of the file as it is stored. */
  long bytesRead() {
    return bytes.getByteCount();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private boolean fill() throws IOException {
    position = 0;
    limit = Math.max(0, reader.read(buffer));
    return limit > 0;
  }
}
