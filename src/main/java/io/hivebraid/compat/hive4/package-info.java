/** The shims that are compiled against Hive 4. */
package io.hivebraid.compat.hive4;
