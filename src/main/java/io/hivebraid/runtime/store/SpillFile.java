package io.hivebraid.runtime.store;

import io.hivebraid.runtime.data.Blocks;
import io.hivebraid.runtime.data.Chunk;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;

/** Chunks on local disk. The file is gone once it is closed, or once the process dies. */
final class SpillFile implements Closeable {
  private final FileChannel channel;
  private final Timers timers;
  private long length;

  SpillFile(File file, Timers timers) throws IOException {
    this.timers = timers;
    channel =
        FileChannel.open(
            file.toPath(),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  long length() {
    return length;
  }

  void append(Chunk rows) throws IOException {
    long start = System.nanoTime();
    byte[] bytes = new byte[Integer.BYTES + Blocks.maxSize(rows)];
    int size = Blocks.write(rows, bytes, Integer.BYTES);
    ByteBuffer record = ByteBuffer.wrap(bytes, 0, Integer.BYTES + size).putInt(0, size);
    while (record.hasRemaining()) {
      length += channel.write(record, length);
    }
    timers.add(Timers.Phase.SPILL, start);
  }

  /** A pass that starts after the given number of chunks. */
  Reader reader(int skipped) throws IOException {
    Reader reader = new Reader();
    for (int i = 0; i < skipped; i++) {
      int size = reader.read(Integer.BYTES).getInt(0);
      reader.position += size;
    }
    return reader;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /** One pass over the file; several may be open at once. */
  final class Reader {
    private long position;

    /** The next chunk, or null at the end. */
    Chunk next() throws IOException {
      if (position == length) {
        return null;
      }
      long start = System.nanoTime();
      int size = read(Integer.BYTES).getInt(0);
      Chunk rows = Blocks.read(read(size).array(), 0, size);
      timers.add(Timers.Phase.SPILL, start);
      return rows;
    }

    private ByteBuffer read(int size) throws IOException {
      ByteBuffer buffer = ByteBuffer.allocate(size);
      while (buffer.hasRemaining()) {
        int count = channel.read(buffer, position);
        if (count < 0) {
          throw new IOException("the spill file was cut short");
        }
        position += count;
      }
      return buffer;
    }
  }
}
