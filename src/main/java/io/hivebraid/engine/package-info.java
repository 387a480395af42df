/** Changes Hive's plan as the rules have decided. This part is the same on every engine. */
package io.hivebraid.engine;
