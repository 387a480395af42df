/** Braid in a HiveServer2 process, on Hadoop's mini HDFS and YARN. */
package io.hivebraid.cluster;
