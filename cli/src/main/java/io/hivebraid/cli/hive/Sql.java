package io.hivebraid.cli.hive;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes users' names into HiveQL. */
public final class Sql {
  private Sql() {}

  /** Each part in backquotes, with dots between. */
  public static String name(String... parts) {
    return Stream.of(parts)
        .map(part -> "`" + part.replace("`", "``") + "`")
        .collect(Collectors.joining("."));
  }
}
