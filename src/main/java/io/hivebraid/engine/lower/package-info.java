/** Turns a checked step into the descriptor from which a task builds its kernel. */
package io.hivebraid.engine.lower;
