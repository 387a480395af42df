/** Conversion between Hive's vectors or objects and columns. */
package io.hivebraid.runtime.codec;
