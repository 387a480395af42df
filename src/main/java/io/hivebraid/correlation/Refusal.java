package io.hivebraid.correlation;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.Verdict;
import io.hivebraid.rewrite.Finding;
import java.util.Locale;

/** Why a correlation is not used, and what the user could change. */
final class Refusal {
  private final String reason;
  private final String remedy;
  private Verdict verdict;

  Refusal(String reason, String remedy) {
    this.reason = reason;
    this.remedy = remedy;
  }

  static Refusal turnedOff(String setting) {
    return new Refusal(setting + " is false", "SET hivevar:" + setting + "=true;");
  }

  static Refusal notCheaper(Verdict verdict) {
    Refusal refusal =
        verdict.isClearlyCheaper()
            ? new Refusal(
                "the steps are cheaper apart than together",
                "SET hivevar:" + Settings.MODE + "=always;")
            : new Refusal(verdict.reason(), verdict.remedy());
    refusal.verdict = verdict;
    return refusal;
  }

  static String costs(Verdict verdict) {
    return String.format(
        Locale.ROOT,
        "estimated cost %.3g before, %.3g after",
        verdict.costBefore(),
        verdict.costAfter());
  }

  Finding finding(Finding.Kind kind, String subject, String keys) {
    Finding finding = Finding.declined(kind, subject, keys, reason).remedy(remedy);
    return verdict == null ? finding : finding.detail(costs(verdict));
  }
}
