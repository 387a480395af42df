/** The shims that are compiled against Hive 3.1. */
package io.hivebraid.compat.hive3;
