package io.hivebraid.compat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** A public method of Hive's, found by its name and the number of its parameters. */
final class Member {
  /** What the classes of this package have looked up by name so far, and cannot do without. */
  static final Set<String> MISSING = new ConcurrentSkipListSet<>();

  private final String name;
  private final Method method;

  private Member(String name, Method method) {
    this.name = name;
    this.method = method;
  }

  /**
   * A method that may be absent. Of several {@code names} between bars, the first that is there.
   */
  static Member optional(Class<?> owner, String names, int parameters) {
    Method[] all = owner == null ? new Method[0] : owner.getMethods();
    for (String name : names.split("\\|")) {
      for (Method method : all) {
        if (method.getName().equals(name) && method.getParameterCount() == parameters) {
          return new Member(name, method);
        }
      }
    }
    return new Member(names, null);
  }

  /** A method whose absence keeps Braid out, unless {@code owner} is absent too. */
  static Member required(Class<?> owner, String names, int parameters) {
    Member member = optional(owner, names, parameters);
    if (owner != null && !member.exists()) {
      MISSING.add(owner.getName() + "." + names);
    }
    return member;
  }

  /** One of Hive's classes, or null if this release has none of that name. */
  static Class<?> type(String name) {
    try {
      return Class.forName("org.apache.hadoop.hive." + name, false, Member.class.getClassLoader());
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  boolean exists() {
    return method != null;
  }

  /** What a method without parameters returns, or {@code absent} if there is no such method. */
  <T> T get(Object target, T absent) {
    return exists() ? call(target) : absent;
  }

  @SuppressWarnings("unchecked") // Each caller declares the type that all releases' results have.
  <T> T call(Object target, Object... arguments) {
    if (!exists()) {
      throw new NoSuchMethodError(name);
    }
    try {
      return (T) method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(name + " failed: " + e.getCause(), e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalAccessError(e.getMessage());
    }
  }
}
