package io.hivebraid.runtime.join;

import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Runs the links of a join, each streaming its output into the next. */
final class JoinChainKernel implements Kernel {
  private final List<JoinLink> links;
  private final List<JoinKernel> joins = new ArrayList<>();
  private final Workspace workspace;

  JoinChainKernel(List<JoinLink> links, Workspace workspace, Configuration conf)
      throws HiveException {
    this.links = links;
    this.workspace = workspace;
    for (JoinLink link : links) {
      joins.add(new JoinKernel(link, workspace, conf));
    }
  }

  @Override
  public void run(List<Rows> inputs, ChunkSink out) throws HiveException {
    RequiredKeys required = new RequiredKeys(links, inputs, workspace);
    Pipe rest = laterLinks(1, inputs, required, out);
    joins.get(0).run(required.of(0, inputs.get(0)), required.of(1, inputs.get(1)), rest);
    rest.finish();
  }

  @Override
  public boolean streams(int port) {
    return port <= 1;
  }

  @Override
  public Pipe open(List<Rows> inputs, int port, ChunkSink out) throws HiveException {
    RequiredKeys required = new RequiredKeys(links, inputs, workspace);
    Pipe rest = laterLinks(1, inputs, required, out);
    int stored = 1 - port;
    Pipe first = joins.get(0).open(required.of(stored, inputs.get(stored)), stored == 0, rest);
    return chain(required.before(port, first), first, rest);
  }

  @Override
  public boolean ignoresDuplicates(int port) {
    JoinLink.Type type = links.get(Math.max(0, port - 1)).type;
    return !type.outputsPairs() && (port == 0 ? type.left : type.right) == JoinLink.Unpaired.NONE;
  }

  private Pipe laterLinks(int link, List<Rows> inputs, RequiredKeys required, ChunkSink out) {
    if (link == links.size()) {
      return Pipe.of(out, required::close);
    }
    Pipe rest = laterLinks(link + 1, inputs, required, out);
    Pipe join = joins.get(link).open(required.of(link + 1, inputs.get(link + 1)), false, rest);
    return chain(join, join, rest);
  }

  private static Pipe chain(ChunkSink input, Pipe first, Pipe rest) {
    return Pipe.of(
        input,
        () -> {
          first.finish();
          rest.finish();
        });
  }
}
