package io.hivebraid.compat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds what Braid's classes use and this Hive lacks. The JVM would find each only when it gets
 * there, perhaps in a task. It reads class files, so that it loads and runs nothing.
 */
final class Links {
  private static final String OWN = "io/hivebraid/";

  private final ClassLoader loader;
  private final Map<String, Optional<ClassFile>> files = new HashMap<>();
  private final Map<String, List<ClassFile>> lineages = new HashMap<>();

  Links(ClassLoader loader) {
    this.loader = loader;
  }

  /** The missing classes and members, for a class and all below {@code folder} that it leads to. */
  SortedSet<String> missing(String className, String folder) {
    String followed = folder.replace('.', '/') + "/";
    SortedSet<String> missing = new TreeSet<>();
    Deque<String> waiting = new ArrayDeque<>(Collections.singleton(className.replace('.', '/')));
    Set<String> seen = new HashSet<>(waiting);
    while (!waiting.isEmpty()) {
      String name = waiting.pop();
      Optional<ClassFile> file = file(name);
      if (!file.isPresent()) {
        missing.add(name.replace('/', '.'));
      } else if (name.startsWith(followed)) {
        file.get().classes().stream().filter(c -> !isJdk(c) && seen.add(c)).forEach(waiting::push);
        checkUses(file.get(), missing);
        checkAbstractMethods(file.get(), missing);
      }
    }
    return missing;
  }

  private void checkUses(ClassFile user, Set<String> missing) {
    for (ClassFile.Use use : user.uses()) {
      if (!isJdk(use.owner) && file(use.owner).isPresent() && !resolves(use, user)) {
        missing.add(describe(use.owner, use.member));
      }
    }
  }

  private boolean resolves(ClassFile.Use use, ClassFile user) {
    List<ClassFile> lineage = lineage(use.owner);
    if (use.expectsInterface && !Modifier.isInterface(lineage.get(0).modifiers)) {
      return false;
    }
    for (ClassFile holder : use.member.startsWith("<init>") ? lineage.subList(0, 1) : lineage) {
      Integer modifiers = holder.members.get(use.member);
      if (modifiers != null) {
        return holder.name.startsWith(OWN)
            || Modifier.isPublic(modifiers)
            || Modifier.isProtected(modifiers) && lineage(user.name).contains(holder);
      }
    }
    return false;
  }

  /** A release may have added a method that Braid's subclass would have to supply. */
  private void checkAbstractMethods(ClassFile own, Set<String> missing) {
    List<ClassFile> lineage = lineage(own.name);
    for (ClassFile parent : lineage) {
      if (Modifier.isAbstract(own.modifiers) || parent.name.startsWith(OWN) || isJdk(parent.name)) {
        continue;
      }
      parent.members.forEach(
          (member, modifiers) -> {
            if (Modifier.isAbstract(modifiers)
                && lineage.stream()
                    .allMatch(
                        c -> Modifier.isAbstract(c.members.getOrDefault(member, modifiers)))) {
              missing.add(describe(parent.name, member) + " in " + own.name.replace('/', '.'));
            }
          });
    }
  }

  /** The class and those of its ancestors that are there, superclasses first. */
  private List<ClassFile> lineage(String name) {
    List<ClassFile> lineage = lineages.get(name);
    if (lineage == null) {
      lineage = new ArrayList<>();
      Optional<ClassFile> file = file(name);
      if (file.isPresent()) {
        lineage.add(file.get());
        for (String parent : file.get().parents) {
          lineage.addAll(lineage(parent));
        }
      }
      lineages.put(name, lineage);
    }
    return lineage;
  }

  private Optional<ClassFile> file(String name) {
    return files.computeIfAbsent(name, this::read);
  }

  private Optional<ClassFile> read(String name) {
    try (InputStream in = loader.getResourceAsStream(name + ".class")) {
      return in == null ? Optional.empty() : Optional.of(new ClassFile(in));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the class " + name, e);
    }
  }

  private static boolean isJdk(String name) {
    return name.startsWith("java/") || name.startsWith("[");
  }

  /** As in {@code org.example.Desc.getKeys()List}: the types are the JVM's, less their packages. */
  private static String describe(String owner, String member) {
    return owner.replace('/', '.')
        + "."
        + member
            .replace(":(", "(")
            .replaceAll("L(?:\\w+/)+([\\w$]+);", "$1;")
            .replaceAll(";$|;(?=\\))", "");
  }
}
