package io.hivebraid.cli.check;

/** Why a write cannot be sent to scratch tables. The message follows the word "since". */
final class CannotRedirect extends Exception {
  private static final long serialVersionUID = 1L;

  CannotRedirect(String reason) {
    super(reason);
  }
}
