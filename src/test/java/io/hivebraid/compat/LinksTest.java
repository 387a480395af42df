package io.hivebraid.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles a user against one version of a library, and checks it against another. */
class LinksTest {
  private static final String LIBRARY =
      "public abstract class Base { public int size; public Base(int n) {} public java.util.List<String> names() { return null; } }";
  private static final String USER =
      "package io.hivebraid.sample; public class User extends library.Base { User() { super(1); } int count(library.Base base) { return base.names().size() + base.size; } }";

  @TempDir Path folder;

  @Test
  void nothingIsMissingFromTheSameLibrary() throws IOException {
    assertThat(missingFrom(LIBRARY)).isEmpty();
  }

  @Test
  void namesAMethodThatReturnsAnotherType() throws IOException {
    assertThat(missingFrom(LIBRARY.replace("util.List", "util.ArrayList")))
        .containsExactly("library.Base.names()List");
  }

  @Test
  void namesWhatIsNoLongerPublicAndAChangedConstructor() throws IOException {
    assertThat(missingFrom(LIBRARY.replace("public int", "private int").replace("int n", "long n")))
        .containsExactly("library.Base.<init>(I)V", "library.Base.size:I");
  }

  @Test
  void namesANewAbstractMethod() throws IOException {
    assertThat(
            missingFrom(
                LIBRARY.replace(
                    "public int size;", "public int size; public abstract void run();")))
        .containsExactly("library.Base.run()V in io.hivebraid.sample.User");
  }

  @Test
  void namesAMissingClass() throws IOException {
    assertThat(missingFrom("class Other {}")).contains("library.Base");
  }

  @Test
  void allOfBraidLinksWithTheHiveOfTheBuild() {
    assertThat(Release.missing(true)).isEmpty();
  }

  @Test
  void theShimsOfHive3DoNotLinkWithIt() {
    Links links = new Links(getClass().getClassLoader());
    for (String shim : List.of("Driver", "Vector", "Statistics", "Broadcast")) {
      assertThat(
              links.missing("io.hivebraid.compat.hive3.Hive3" + shim, "io.hivebraid.compat.hive3"))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("org.apache."));
    }
  }

  private Set<String> missingFrom(String otherLibrary) throws IOException {
    Path base = Files.writeString(folder.resolve("Base.java"), "package library; " + LIBRARY);
    compile(base, Files.writeString(folder.resolve("User.java"), USER));
    Files.delete(folder.resolve("library/Base.class"));
    compile(Files.writeString(base, "package library; " + otherLibrary));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      return new Links(loader).missing("io.hivebraid.sample.User", "io.hivebraid");
    }
  }

  private void compile(Path... sources) {
    Stream<String> options =
        Stream.of("-proc:none", "-cp", folder.toString(), "-d", folder.toString());
    String[] arguments =
        Stream.concat(options, Stream.of(sources).map(Path::toString)).toArray(String[]::new);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }
}
