/** What the hook arranges with Hive's driver around a statement, apart from its plan. */
package io.hivebraid.hook;
