package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.store.Workspace;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Turns each full binding of the attributes into result rows: every combination of one matching row
 * from each input. It collects row numbers, and copies values a column at a time.
 */
final class ResultWriter {
  private final Span[] matches;

  /** Each input's share of the result's columns, in the order of its trie. */
  private final Chunk[] values;

  private final int[][] positions;
  private final int width;
  private final int capacity;
  private final int[][] picked;
  private final int[] current;
  private final Workspace workspace;
  private final ChunkSink out;
  private int size;

  ResultWriter(
      Chunk[] inputs, Trie[] tries, OutputColumns output, Workspace workspace, ChunkSink out) {
    this.workspace = workspace;
    this.out = out;
    width = output.width();
    matches = new Span[inputs.length];
    values = new Chunk[inputs.length];
    positions = new int[inputs.length][];
    long rowBytes = 0;
    for (int input = 0; input < inputs.length; input++) {
      int[] rows = tries[input].rows();
      matches[input] = tries[input].matches();
      values[input] = inputs[input].project(output.columnsOf(input)).select(rows, 0, rows.length);
      positions[input] = output.positionsOf(input);
      rowBytes += values[input].widestRow();
    }
    capacity = Chunk.rowsOfWidth(rowBytes);
    picked = new int[inputs.length][capacity];
    current = new int[inputs.length];
  }

  void addMatches() throws HiveException {
    int longest = 0;
    for (int input = 0; input < matches.length; input++) {
      current[input] = matches[input].from;
      longest = matches[input].size() > matches[longest].size() ? input : longest;
    }
    do {
      addRun(longest);
    } while (advanceAllBut(longest));
  }

  /** Pairs all matches of one input with the current row of each other input. */
  private void addRun(int running) throws HiveException {
    int next = matches[running].from;
    int end = matches[running].to;
    while (next < end) {
      int count = Math.min(end - next, capacity - size);
      for (int input = 0; input < picked.length; input++) {
        if (positions[input].length > 0) {
          int[] rows = picked[input];
          int row = input == running ? next : current[input];
          int step = input == running ? 1 : 0;
          for (int i = size; i < size + count; i++, row += step) {
            rows[i] = row;
          }
        }
      }
      next += count;
      size += count;
      if (size == capacity) {
        flush();
      }
    }
  }

  private boolean advanceAllBut(int running) {
    for (int input = 0; input < current.length; input++) {
      if (input != running) {
        if (++current[input] < matches[input].to) {
          return true;
        }
        current[input] = matches[input].from;
      }
    }
    return false;
  }

  void flush() throws HiveException {
    if (size == 0) {
      return;
    }
    Column[] columns = new Column[width];
    for (int input = 0; input < values.length; input++) {
      Chunk part = values[input].select(picked[input], 0, size);
      for (int i = 0; i < part.width(); i++) {
        columns[positions[input][i]] = part.column(i);
      }
    }
    Chunk rows = new Chunk(columns, size);
    size = 0;
    workspace.progress();
    out.accept(rows);
  }
}
