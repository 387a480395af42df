<?xml version="1.0" encoding="UTF-8"?>
<!-- Apart from site.properties, because Hadoop and Tez look these up without Hive's site file. -->
<configuration>
  <property>
    <name>fs.file.impl</name>
    <value>io.hivebraid.cli.hive.InProcessFileSystem</value>
  </property>
  <property>
    <name>fs.AbstractFileSystem.file.impl</name>
    <value>io.hivebraid.cli.hive.InProcessFileSystem$ForFileContext</value>
  </property>
</configuration>
