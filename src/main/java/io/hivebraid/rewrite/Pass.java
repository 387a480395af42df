package io.hivebraid.rewrite;

/** Decides on one kind of rewrite. It reads the plan and never changes it. */
public interface Pass {
  /** Adds what it accepts and what it declines to the decisions of the passes before it. */
  void decide(Decisions decisions);
}
