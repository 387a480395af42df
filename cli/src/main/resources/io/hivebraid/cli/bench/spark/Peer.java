import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.SparkSession;

/**
 * Runs one URL-encoded statement for each line of its input. It answers with the number of rows, or
 * with the first line of the error. It is launched as source, so the build needs no Spark.
 */
public final class Peer {
  private Peer() {}

  public static void main(String[] arguments) throws IOException {
    PrintStream answers = System.out;
    System.setOut(System.err);
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "WARN")
            .config("spark.sql.adaptive.enabled", true)
            .config("spark.sql.shuffle.partitions", 8)
            // Hive gives NULL for an overflow, and these queries were written for Hive.
            .config("spark.sql.ansi.enabled", false)
            .config("spark.sql.sources.default", "orc")
            .getOrCreate();
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      try {
        String statement = URLDecoder.decode(line, StandardCharsets.UTF_8);
        answers.println(spark.sql(statement).collectAsList().size());
      } catch (Exception e) {
        answers.println(e.toString().lines().findFirst().orElseThrow());
      }
    }
    spark.stop();
  }
}
