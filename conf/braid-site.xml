<?xml version="1.0" encoding="UTF-8"?>
<!--
  Installs Braid for every user. First put hive-braid.jar in $HIVE_HOME/auxlib/ of each HiveServer2
  and metastore that reads your hive-site.xml: hive.aux.jars.path alone does not reach scheduled
  queries, compaction or the statistics updater. Then copy these properties into that file and
  restart. docs/operations.md has the steps.
-->
<configuration>
  <property>
    <name>hive.semantic.analyzer.hook</name>
    <value>io.hivebraid.BraidHook</value>
    <description>If you already list hooks here, add it after a comma.</description>
  </property>
  <property>
    <name>hive.optimize.correlation</name>
    <value>true</value>
    <description>The switch. While it is false, the hook changes nothing. Wherever the hook is
      taken off the list above, make this false too: on MapReduce it would start Hive's own
      correlation optimizer, which can give wrong rows.</description>
  </property>
  <property>
    <name>hive.optimize.correlation.mode</name>
    <value>advise</value>
    <description>Reports what Braid would do and changes no plan. Make it cost to have queries
      rewritten.</description>
  </property>
  <property>
    <name>hive.optimize.correlation.rerun</name>
    <value>true</value>
    <description>If a query that Braid rewrote fails on Tez, runs it again on Hive's own
      plan.</description>
  </property>
  <property>
    <name>hive.security.authorization.sqlstd.confwhitelist.append</name>
    <value>hive\.conf\.validation</value>
    <description>SQL-standard authorization lets users set hive.optimize.*, but Hive refuses a key
      that it does not know until the session has set hive.conf.validation=false. This lets it. If
      you already have a pattern here, add this one after a | sign.</description>
  </property>
</configuration>
