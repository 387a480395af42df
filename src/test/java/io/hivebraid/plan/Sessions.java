package io.hivebraid.plan;

import io.hivebraid.compat.Release;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Hive 3's functions read the settings of the thread's session, whose constructor does not run on
 * Java 17. This gives them a session that has nothing but settings.
 */
final class Sessions implements BeforeAllCallback {
  @Override
  public void beforeAll(ExtensionContext context) throws ReflectiveOperationException {
    if (Release.version().startsWith("3.") && SessionState.get() == null) {
      Object unsafe =
          FieldUtils.readStaticField(Class.forName("sun.misc.Unsafe"), "theUnsafe", true);
      SessionState session =
          (SessionState) MethodUtils.invokeMethod(unsafe, "allocateInstance", SessionState.class);
      FieldUtils.writeField(session, "sessionConf", new HiveConf(), true);
      FieldUtils.writeField(session, "currentFunctionsInUse", new HashMap<>(), true);
      FieldUtils.writeField(session, "err", new PrintStream(OutputStream.nullOutputStream()));
      Configurator.setRootLevel(Level.OFF);
      SessionState.setCurrentSessionState(session);
    }
  }
}
