package io.hivebraid.cli.hive;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;

/** The file system and settings of an embedded Hive. The release tests compile it as Java 8. */
public final class Site {
  private Site() {}

  /** Configures this JVM's Hive from site.properties, less the {@code omitted} keys. */
  public static void install(Path data, Path scratch, String... omitted) throws IOException {
    Configuration.addDefaultResource("io/hivebraid/cli/hive/file-system.xml");
    InProcessFileSystem.shipInPlaceOfHiveExec(
        Files.createFile(scratch.resolve("empty.jar")).toFile());

    Properties settings = new Properties();
    try (InputStream in = Site.class.getResourceAsStream("site.properties")) {
      settings.load(in);
    }
    Arrays.stream(omitted).forEach(settings::remove);
    Configuration site = new Configuration(false);
    for (String key : settings.stringPropertyNames()) {
      String value =
          settings
              .getProperty(key)
              .replace("${braid.data}", data.toString())
              .replace("${braid.scratch}", scratch.toString());
      site.set(key, value);
      // Parts of the metastore build their own configuration, which sees only system properties.
      System.setProperty(key, value);
    }
    Path file = scratch.resolve("hive-site.xml");
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
    HiveConf.setHiveSiteLocation(file.toUri().toURL());
  }
}
