/** Finds input, transit and job-flow correlations, and describes the rewrites that use them. */
package io.hivebraid.correlation;
