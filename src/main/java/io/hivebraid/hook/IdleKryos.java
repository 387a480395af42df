package io.hivebraid.hook;

import java.util.AbstractQueue;
import java.util.Iterator;
import java.util.Queue;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.slf4j.LoggerFactory;

/**
 * The queue of Hive's idle Kryo instances, which has each forget Braid's classes as it comes back.
 *
 * <p>A Kryo remembers classes by name. Hive has one pool of them for a process, while each session
 * loads an added jar anew. So a plan that is read inside the server, as every plan is in local
 * mode, would get the classes of an earlier session, perhaps a closed one. Hive's releases keep
 * Kryo in different packages, so it is reached by reflection.
 */
public final class IdleKryos extends AbstractQueue<Object> {

  private final Queue<Object> idle;

  private IdleKryos(Queue<Object> idle) {
    this.idle = idle;
  }

  /** The first session to get here does it for all. On Hive's own class path there is no need. */
  @SuppressWarnings("unchecked") // The pool's type argument cannot be named.
  public static void watch() {
    if (IdleKryos.class.getClassLoader() == SerializationUtilities.class.getClassLoader()) {
      return;
    }
    try {
      Object pool = FieldUtils.readStaticField(SerializationUtilities.class, "kryoPool", true);
      // Kryo 5 has the first name, and Kryo 3 the second.
      String queue =
          FieldUtils.getField(pool.getClass(), "freeObjects", true) != null
              ? "freeObjects"
              : "queue";
      synchronized (pool) {
        Queue<Object> idle = (Queue<Object>) FieldUtils.readField(pool, queue, true);
        if (!idle.getClass().getName().equals(IdleKryos.class.getName())) {
          FieldUtils.writeField(pool, queue, new IdleKryos(idle), true);
        }
      }
    } catch (IllegalAccessException | RuntimeException e) {
      LoggerFactory.getLogger(IdleKryos.class)
          .warn("Braid does not know this Hive's pool of Kryos. Install its jar in auxlib/", e);
    }
  }

  /** The Kryo still belongs to the calling thread. */
  @Override
  public boolean offer(Object kryo) {
    try {
      Object resolver = FieldUtils.readField(kryo, "classResolver", true);
      Object cache = FieldUtils.readField(resolver, "nameToClass", true);
      if (cache != null) {
        for (Object name : ((Object[]) FieldUtils.readField(cache, "keyTable", true)).clone()) {
          // The name of an array class has its element's name inside.
          if (name != null && name.toString().contains("io.hivebraid.")) {
            MethodUtils.invokeMethod(cache, "remove", name);
          }
        }
      }
    } catch (ReflectiveOperationException | RuntimeException e) {
      // What cannot be cleaned is not kept, and the pool makes a new one.
      return false;
    }
    return idle.offer(kryo);
  }

  @Override
  public Object poll() {
    return idle.poll();
  }

  @Override
  public Object peek() {
    return idle.peek();
  }

  @Override
  public int size() {
    return idle.size();
  }

  @Override
  public Iterator<Object> iterator() {
    return idle.iterator();
  }
}
