<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the Spark that "braid bench" races when asked to. It is no part of the build. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.hivebraid</groupId>
  <artifactId>spark-peer</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.1.2</version>
    </dependency>
  </dependencies>
</project>
