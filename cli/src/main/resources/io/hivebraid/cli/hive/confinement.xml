<?xml version="1.0" encoding="UTF-8"?>
<!-- The remote file systems on the class path that can write. -->
<configuration>
  <property><name>fs.hdfs.impl</name><value>io.hivebraid.cli.hive.Confinement$OutOfReach</value></property>
  <property><name>fs.webhdfs.impl</name><value>io.hivebraid.cli.hive.Confinement$OutOfReach</value></property>
  <property><name>fs.swebhdfs.impl</name><value>io.hivebraid.cli.hive.Confinement$OutOfReach</value></property>
  <property><name>fs.viewfs.impl</name><value>io.hivebraid.cli.hive.Confinement$OutOfReach</value></property>
  <property><name>fs.ftp.impl</name><value>io.hivebraid.cli.hive.Confinement$OutOfReach</value></property>
</configuration>
