package io.sealgate.iscsi.login;

/** Ends a login. The message is for the log, and holds no secret and no unchecked text. */
public final class LoginException extends Exception {
  private static final long serialVersionUID = 1L;

  private final LoginStatus status;

  public LoginException(LoginStatus status, String message) {
    super(message);
    this.status = status;
  }

  public LoginStatus status() {
    return status;
  }
}
