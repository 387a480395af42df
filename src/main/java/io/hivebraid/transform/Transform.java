package io.hivebraid.transform;

import io.hivebraid.physical.PhysicalPlan;

/**
 * One rewrite, as a function from plan to plan. It changes nothing of Hive's, and where the user
 * might expect a rewrite that it does not make, it records why.
 */
interface Transform {
  PhysicalPlan apply(PhysicalPlan plan);
}
