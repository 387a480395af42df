/** Wrappers that give the values of some of Hive's vector expressions at a lower price. */
package io.hivebraid.runtime.expression;
