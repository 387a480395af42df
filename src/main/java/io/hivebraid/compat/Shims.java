package io.hivebraid.compat;

import java.util.Arrays;
import java.util.Set;

/**
 * Chooses each shim by what links, and apart from the others: a vendor's build may have Hive 4's
 * driver and Hive 3's vectors.
 */
final class Shims {
  private Shims() {}

  /**
   * The first class that links, of {@code hive4.Hive4Name} and {@code hive3.Hive3Name} for the
   * interface {@code NameShim}. If neither does, it notes what the nearer one lacks.
   */
  static <T> T choose(Class<T> shim) {
    Links links = new Links(shim.getClassLoader());
    Set<String> fewest = null;
    for (String line : Arrays.asList("4", "3")) {
      String folder = Shims.class.getPackage().getName() + ".hive" + line;
      String name = folder + ".Hive" + line + shim.getSimpleName().replace("Shim", "");
      Set<String> missing = links.missing(name, folder);
      if (missing.isEmpty()) {
        return create(name, shim);
      }
      fewest = fewest == null || missing.size() < fewest.size() ? missing : fewest;
    }
    Member.MISSING.addAll(fewest);
    throw new LinkageError(shim.getSimpleName() + " needs " + fewest);
  }

  private static <T> T create(String name, Class<T> shim) {
    try {
      return Class.forName(name).asSubclass(shim).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot create " + name, e);
    }
  }
}
