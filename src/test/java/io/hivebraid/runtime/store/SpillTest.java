package io.hivebraid.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.step.SortOrder;
import io.hivebraid.runtime.step.Sorter;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpillTest {
  private static final int CHUNKS = 200;
  private static final int BUDGET = 50_000;

  @TempDir File directory;

  @Test
  void aSortOfManyTimesTheBudgetIsRightAndLeavesNoFile() throws Exception {
    List<Long> sorted = new ArrayList<>();
    try (Workspace workspace = workspace(() -> {});
        RowStore rows = fill(workspace)) {
      sort(
          workspace,
          rows,
          chunk -> {
            for (int row = 0; row < chunk.size(); row++) {
              sorted.add(((LongColumn) chunk.column(0)).get(row));
            }
          });
      assertThat(workspace.spills()).isGreaterThan(16);
    }
    assertThat(sorted).isEqualTo(values().sorted().boxed().collect(Collectors.toList()));
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aPassSurvivesTheSpillingOfItsStore() throws Exception {
    try (Workspace workspace = workspace(() -> {});
        RowStore rows = workspace.newStore()) {
      // Three chunks of this size just fit.
      int size = 600;
      for (long i = 0; i < 3; i++) {
        long[] values = LongStream.range(i, i + size).toArray();
        rows.accept(new Chunk(new Column[] {new LongColumn(values, size)}, size));
      }
      Rows.Cursor cursor = rows.cursor();
      Chunk first = cursor.next();
      assertThat(workspace.spills()).isZero();
      workspace.newStore().accept(first);
      assertThat(workspace.spills()).isOne();
      List<Long> firsts = new ArrayList<>();
      cursor.drainTo(chunk -> firsts.add(((LongColumn) chunk.column(0)).get(0)));
      assertThat(firsts).containsExactly(1L, 2L);
    }
  }

  @Test
  void cancellingStopsASortAndLeavesNoFile() throws Exception {
    AtomicInteger beats = new AtomicInteger();
    Workspace.Heartbeat cancelledMidway =
        () -> {
          if (beats.incrementAndGet() == CHUNKS / 2) {
            throw new HiveException("cancelled");
          }
        };
    try (Workspace workspace = workspace(cancelledMidway)) {
      RowStore rows = fill(workspace);
      assertThatThrownBy(() -> sort(workspace, rows, chunk -> {})).hasMessage("cancelled");
      assertThat(workspace.spills()).isGreaterThan(1);
    }
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskFailsWithItsCause() throws Exception {
    Workspace.SpillDirectory full =
        () -> {
          throw new IOException("No space left on device");
        };
    try (Workspace workspace = new Workspace(BUDGET, full, () -> {})) {
      assertThatThrownBy(() -> fill(workspace))
          .hasMessageContaining("could not write a spill file")
          .hasMessageContaining("No space left");
    }
  }

  @Test
  void aFailedWriteLeavesNoFile() throws Exception {
    // A pipe opens like a file, and then refuses a write at a position.
    File pipe = new File(directory, "pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.getPath()).start().waitFor()).isZero();
    try (Workspace workspace = new Workspace(BUDGET, () -> pipe, () -> {})) {
      assertThatThrownBy(() -> fill(workspace))
          .hasMessageContaining("could not write a spill file")
          .hasMessageContaining("Illegal seek");
    }
    assertThat(directory).isEmptyDirectory();
  }

  private Workspace workspace(Workspace.Heartbeat heartbeat) {
    return new Workspace(
        BUDGET, () -> File.createTempFile("braid", ".spill", directory), heartbeat);
  }

  private static void sort(Workspace workspace, Rows rows, ChunkSink out) throws HiveException {
    Sorter sorter = new Sorter(workspace, new SortOrder(new int[] {0}, "+", "a"), null);
    rows.forEach(sorter);
    sorter.sorted().drainTo(out);
  }

  private static LongStream values() {
    return new Random(1).longs((long) CHUNKS * Chunk.ROWS);
  }

  private static RowStore fill(Workspace workspace) throws HiveException {
    RowStore rows = workspace.newStore();
    long[] values = values().toArray();
    for (int from = 0; from < values.length; from += Chunk.ROWS) {
      Column column =
          new LongColumn(Arrays.copyOfRange(values, from, from + Chunk.ROWS), Chunk.ROWS);
      rows.accept(new Chunk(new Column[] {column}, Chunk.ROWS));
    }
    return rows;
  }
}
