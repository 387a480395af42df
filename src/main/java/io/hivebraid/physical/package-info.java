/**
 * What Braid means to run in place of parts of Hive's plan. Everything here is immutable, and
 * nothing here changes Hive's plan. Start at {@code PhysicalPlan}.
 */
package io.hivebraid.physical;
