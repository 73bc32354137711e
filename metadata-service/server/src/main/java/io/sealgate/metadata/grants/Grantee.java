package io.sealgate.metadata.grants;

import io.sealgate.metadata.audit.Act;

/** A user or a group, which have separate names. */
record Grantee(String name, boolean group) {
  static Grantee user(String name) {
    return new Grantee(name, /* group= */ false);
  }

  static Grantee group(String name) {
    return new Grantee(name, /* group= */ true);
  }

  /** The column of {@code grants} that names it. */
  String column() {
    return group ? "group_name" : "user_name";
  }

  String inWords() {
    return (group ? "group " : "user ") + name;
  }

  Act concerns(Act act) {
    return group ? act.onGroup(name) : act.onUser(name);
  }
}
