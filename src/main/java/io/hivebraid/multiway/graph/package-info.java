/** Recovers relations, attributes and conditions from the joins of Hive's physical plan. */
package io.hivebraid.multiway.graph;
