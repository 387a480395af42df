/**
 * What differs between releases of Hive, and nothing else does. Members that differ only in their
 * declared types, or that a release may lack, are called by name. Each part that needs code of its
 * own is an interface here, with a class in {@code hive3} and one in {@code hive4}.
 */
package io.hivebraid.compat;
