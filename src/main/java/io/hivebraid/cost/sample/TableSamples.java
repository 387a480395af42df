package io.hivebraid.cost.sample;

import io.hivebraid.config.Settings;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveOperationType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Reads bounded parts of the tables of one query, in the server, when first asked. */
public final class TableSamples {
  /** The most partitions that are listed, and the most files or stripes that are opened. */
  private static final int PLACES = 8;

  private static final int MOST_LISTED = 1000;

  /** For each place. A file is read in runs of consecutive rows. */
  private static final int RUNS = 4;

  private static final int RUN_ROWS = 256;

  /** The most rows that are searched for the partners of frequent keys. */
  private static final int SEARCHED_ROWS = 1 << 22;

  private static final long MOST_BYTES = 16 << 20;

  /** For slow storage. What is not read by then is taken to have no hot keys. */
  private static final long MOST_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Settings settings;
  private final Configuration conf;
  private final Map<Set<Path>, Map<Schema, Sample>> samples = new HashMap<>();
  private long nanos;

  public TableSamples(Settings settings) {
    this.settings = settings;
    this.conf = settings.conf();
  }

  /** Whether any table has been read. */
  public boolean hasRead() {
    return nanos > 0;
  }

  Sample read(TableScanOperator scan, Stage stage, Request asked)
      throws Declined, HiveException, IOException {
    Table table = Operators.readsTable(scan) ? scan.getConf().getTableMetadata() : null;
    Declined.when(table == null || table.isNonNative(), "it reads no files of a table");
    Map<Path, PartitionDesc> directories = Operators.directories(scan, (MapWork) stage.work());
    Request request =
        asked.on(name -> table.getAllCols().stream().anyMatch(c -> c.getName().equals(name)));
    Schema columns = request.columns();
    if (settings.explains() && settings.authorizes()) {
      requirePrivileges(table, columns);
    }
    Map<Schema, Sample> known =
        samples.computeIfAbsent(directories.keySet(), paths -> new IdentityHashMap<>());
    if (request.sought != null) {
      return read(directories, columns, request.answer(columns), true);
    }
    for (Map.Entry<Schema, Sample> earlier : known.entrySet()) {
      if (earlier.getKey().names().containsAll(columns.names())) {
        return earlier.getValue().map(request.answer(earlier.getKey()));
      }
    }
    known.put(columns, read(directories, columns, run -> run, false));
    return known.get(columns).map(request.answer(columns));
  }

  /** Hive lets a user EXPLAIN a query on columns that they may not read. */
  private static void requirePrivileges(Table table, Schema columns)
      throws Declined, HiveException {
    SessionState session = SessionState.get();
    Declined.when(session.getAuthorizerV2() == null, "the user's privileges are not known");
    HiveAuthzContext.Builder context = new HiveAuthzContext.Builder();
    context.setUserIpAddress(session.getUserIpAddress());
    context.setForwardedAddresses(session.getForwardedAddresses());
    context.setCommandString("EXPLAIN");
    HivePrivilegeObject read =
        new HivePrivilegeObject(table.getDbName(), table.getTableName(), columns.names());
    session
        .getAuthorizerV2()
        .checkPrivileges(
            HiveOperationType.QUERY,
            Collections.singletonList(read),
            Collections.emptyList(),
            context.build());
  }

  private Sample read(
      Map<Path, PartitionDesc> directories, Schema columns, Sample.Change change, boolean searches)
      throws Declined, HiveException, IOException {
    long start = System.nanoTime() - nanos;
    Declined.when(nanos > MOST_NANOS, "sampling has taken too long");
    Sample sample = new Sample();
    long[] rowsAndBytes = new long[2];
    try {
      Map<FileStatus, PartitionDesc> files = list(directories, sample);
      Map<FileStatus, Integer> places = places(files.keySet());
      sample.isWhole &= places.size() == files.size();
      for (FileStatus file : searches ? files.keySet() : places.keySet()) {
        FileRuns runs = FileRuns.of(file, files.get(file), columns, conf);
        FileRuns.Sink sink =
            run -> {
              Chunk kept = change.apply(run);
              sample.add(kept);
              rowsAndBytes[0] += run.size() * runs.rowCost();
              rowsAndBytes[1] += kept.bytes();
              return rowsAndBytes[0] < SEARCHED_ROWS
                  && rowsAndBytes[1] < MOST_BYTES
                  && System.nanoTime() - start < MOST_NANOS;
            };
        boolean wantsMore =
            searches
                ? runs.read(1, 1, Integer.MAX_VALUE, sink)
                : runs.read(places.get(file), RUNS * places.get(file), RUN_ROWS, sink);
        sample.isWhole &= wantsMore && runs.isWhole();
        if (!wantsMore) {
          break;
        }
      }
    } finally {
      nanos = System.nanoTime() - start;
    }
    return sample;
  }

  /** The data files of some of the directories. A transactional table's deletions are ignored. */
  private Map<FileStatus, PartitionDesc> list(Map<Path, PartitionDesc> directories, Sample sample)
      throws IOException {
    List<Path> all = new ArrayList<>(directories.keySet());
    Map<FileStatus, PartitionDesc> files = new TreeMap<>(Comparator.comparing(FileStatus::getPath));
    int count = Math.min(PLACES, all.size());
    sample.isWhole &= count == all.size();
    for (int i = 0; i < count; i++) {
      Path directory = all.get((int) ((i + 0.5) * all.size() / count));
      FileSystem system = directory.getFileSystem(conf);
      Deque<Path> waiting = new ArrayDeque<>(Collections.singleton(directory));
      for (int listed = 0; !waiting.isEmpty() && listed < MOST_LISTED; listed += PLACES) {
        for (FileStatus entry : system.listStatus(waiting.pop(), TableSamples::holdsRows)) {
          if (entry.isDirectory()) {
            waiting.add(entry.getPath());
          } else if (entry.getLen() > 0) {
            files.put(entry, directories.get(directory));
          }
          listed++;
        }
      }
    }
    return files;
  }

  private static boolean holdsRows(Path path) {
    return !path.getName().matches("[._].*|delete_delta_.*|.*_flush_length");
  }

  /** How many of some evenly spaced bytes lie in each file. */
  private static Map<FileStatus, Integer> places(Collection<FileStatus> files) {
    double total = files.stream().mapToDouble(FileStatus::getLen).sum();
    Map<FileStatus, Integer> places = new LinkedHashMap<>();
    long passed = 0;
    for (FileStatus file : files) {
      long before = Math.round(passed / total * PLACES);
      passed += file.getLen();
      int count = (int) (Math.round(passed / total * PLACES) - before);
      if (count > 0) {
        places.put(file, count);
      }
    }
    return places;
  }
}
