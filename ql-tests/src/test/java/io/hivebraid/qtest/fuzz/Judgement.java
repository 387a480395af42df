package io.hivebraid.qtest.fuzz;

import java.util.List;
import java.util.stream.Stream;

/**
 * The result of comparing Braid with stock Hive on one query.
 *
 * @param note what else a reader needs to know, or the empty string
 */
record Judgement(
    Verdict verdict, Query query, Spread layout, Answer stock, Answer braid, String note) {
  enum Verdict {
    SAME("same"),
    SKIPPED("skipped"),
    KNOWN("KNOWN"),
    DIFFERENCE("DIFFERENCE"),
    FAULT("FAULT");

    private final String label;

    Verdict(String label) {
      this.label = label;
    }

    boolean isFailure() {
      return this == DIFFERENCE || this == FAULT;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  Judgement known(KnownFault fault) {
    return new Judgement(Verdict.KNOWN, query, layout, stock, braid, fault.name());
  }

  List<String> details() {
    return switch (verdict) {
      case SAME -> List.of();
      case SKIPPED -> List.of(stock.reason(), stock.signature());
      case KNOWN -> Stream.concat(Stream.of(note), braid.departureFrom(stock).stream()).toList();
      default -> braid.departureFrom(stock);
    };
  }
}
