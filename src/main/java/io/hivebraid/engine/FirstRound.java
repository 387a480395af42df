package io.hivebraid.engine;

import io.hivebraid.config.Settings;
import io.hivebraid.engine.lower.Lowering;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.TwoRounds;
import io.hivebraid.runtime.operator.Cells;
import io.hivebraid.runtime.operator.DemuxDesc;
import io.hivebraid.runtime.operator.DemuxOperator;
import io.hivebraid.runtime.operator.HandoverDesc;
import io.hivebraid.runtime.operator.HandoverOperator;
import io.hivebraid.runtime.operator.MuxDesc;
import io.hivebraid.runtime.operator.MuxOperator;
import io.hivebraid.runtime.operator.Port;
import io.hivebraid.runtime.operator.ShuffleInput;
import io.hivebraid.runtime.operator.StepOperator;
import io.hivebraid.runtime.step.StepDesc;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The vertex that runs the early part of a {@link TwoRounds}. It has none of Hive's operators. */
final class FirstRound {
  private FirstRound() {}

  /**
   * The operators of the vertex.
   *
   * @param inputs what the senders' Muxes give it
   * @param output what it gives the fusion's own vertex
   */
  static DemuxOperator build(
      Fusion fusion,
      List<ShuffleInput> inputs,
      ShuffleInput output,
      Lowering lowering,
      Settings settings) {
    CompilationOpContext context = fusion.stages().get(0).root().getCompilationOpContext();
    TwoRounds rounds = fusion.twoRounds();
    List<StepDesc> steps = lowering.early(rounds);
    DemuxOperator demux =
        new DemuxOperator(
            context,
            new DemuxDesc(inputs, steps, Lowering.cells(fusion.parallelism()), settings.memory()));
    for (int i = 0; i < steps.size(); i++) {
      steps.get(i).setNumber(i + 1);
      StepOperator step = new StepOperator(context, steps.get(i));
      OperatorLinks.link(demux, step);
      List<TypeInfo> types = steps.get(i).output().types();
      if (i < steps.size() - 1) {
        int[] all = IntStream.range(0, types.size()).toArray();
        HandoverDesc handover = new HandoverDesc(new Port(i + 2, 0), types);
        handover.takeChunks(all);
        OperatorLinks.link(step, new HandoverOperator(context, handover));
      } else {
        Cells cells = Lowering.cells(fusion.lastParallelism());
        OperatorLinks.link(
            step,
            new MuxOperator(
                context,
                new MuxDesc(output, types, null, cells, settings.memory(), fusion.vertex())));
      }
    }
    return demux;
  }
}
