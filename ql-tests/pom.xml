<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hivebraid</groupId>
    <artifactId>hive-braid-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>hive-braid-ql-tests</artifactId>
  <name>Braid query tests</name>
  <description>The q-file driver and the suites that need a running Hive.</description>

  <dependencies>
    <dependency>
      <groupId>io.hivebraid</groupId>
      <artifactId>hive-braid-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Orders the build without putting the plugin on the class path. -->
    <dependency>
      <groupId>io.hivebraid</groupId>
      <artifactId>hive-braid</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.12</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.27.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>@${braid.root}/cli/jvm.options -Xmx${heap} ${jit}</argLine>
          <forkCount>2</forkCount>
          <!-- Starts the longest class, the q-files, first. -->
          <runOrder>alphabetical</runOrder>
          <classesDirectory>${project.build.outputDirectory}</classesDirectory>
          <systemPropertyVariables>
            <braid.root>${braid.root}</braid.root>
            <braid.fork>$${surefire.forkNumber}</braid.fork>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
