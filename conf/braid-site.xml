<?xml version="1.0" encoding="UTF-8"?>
<!--
  Installs Braid for every user of a HiveServer2. Copy these properties into its hive-site.xml and
  restart it. docs/operations.md has the steps.
-->
<configuration>
  <property>
    <name>hive.aux.jars.path</name>
    <value>file:///opt/hive-braid/hive-braid.jar</value>
    <description>Where the jar is on the server. Hive ships it to the tasks. If you already list
      jars here, add it after a comma.</description>
  </property>
  <property>
    <name>hive.semantic.analyzer.hook</name>
    <value>io.hivebraid.BraidHook</value>
    <description>If you already list hooks here, add it after a comma.</description>
  </property>
  <property>
    <name>hive.optimize.correlation</name>
    <value>true</value>
    <description>The switch. While it is false, the hook changes nothing.</description>
  </property>
  <property>
    <name>hive.optimize.correlation.mode</name>
    <value>advise</value>
    <description>Reports what Braid would do and changes no plan. Make it cost to have queries
      rewritten.</description>
  </property>
  <property>
    <name>reexec.overlay.hive.optimize.correlation</name>
    <value>false</value>
    <description>Runs a query whose tasks failed once more, on Hive's own plan. It needs
      hive.query.reexecution.enabled and the overlay strategy, which are both on by
      default.</description>
  </property>
  <property>
    <name>hive.security.authorization.sqlstd.confwhitelist.append</name>
    <value>hive\.conf\.validation</value>
    <description>SQL-standard authorization lets users set hive.optimize.*, but Hive refuses a key
      that it does not know until the session has set hive.conf.validation=false. This lets it. If
      you already have a pattern here, add this one after a | sign.</description>
  </property>
</configuration>
