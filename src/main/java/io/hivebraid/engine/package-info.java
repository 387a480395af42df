/** Changes Hive's plan as the passes have decided. This part is the same on every engine. */
package io.hivebraid.engine;
