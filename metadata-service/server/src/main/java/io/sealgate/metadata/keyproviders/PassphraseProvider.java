package io.sealgate.metadata.keyproviders;

import io.sealgate.advisor.Choice;
import io.sealgate.metadata.keys.Secret;
import java.util.List;
import java.util.Optional;

/**
 * The master key is derived from a passphrase. During a change its file has two lines: the old
 * passphrase, then the new one. Whoever has a dump can test guesses, at one Argon2id run each.
 */
record PassphraseProvider(String name, SecretFile file) implements KeyProvider {
  static final String TYPE = "passphrase";

  private static final int MIN_CHARACTERS = 12;

  static PassphraseProvider of(Section section) {
    section.allowOnly("passphrase-file");
    return new PassphraseProvider(section.name(), section.secretFile("passphrase-file"));
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public SealedKey seal(Secret catalogKey, Choice choice) {
    Secret passphrase = passphrases().getLast();
    if (passphrase.revealText().codePoints().count() < MIN_CHARACTERS) {
      throw file.refusal("holds a passphrase of fewer than " + MIN_CHARACTERS + " characters");
    }
    // A new salt would change the fingerprint, and yet keep out nobody who knew the passphrase.
    if (wasLastUsed(passphrase, choice.past())) {
      throw file.refusal("ends with the passphrase last used; add a new one as its second line");
    }
    Argon2Recipe recipe = Argon2Recipe.withNewSalt();
    return SealedKey.under(recipe.derive(passphrase), recipe.toString(), catalogKey);
  }

  @Override
  public Secret open(SealedKey sealed) {
    Argon2Recipe recipe =
        Argon2Recipe.parse(sealed.reference()).orElseThrow(KeyProviderException::damagedRecord);
    for (Secret passphrase : passphrases().reversed()) {
      Secret key = recipe.derive(passphrase);
      if (sealed.isUnder(key)) {
        return sealed.openWith(key);
      }
    }
    throw KeyProviderException.wrongKey("from the passphrase of the provider " + name, sealed);
  }

  private static boolean wasLastUsed(Secret passphrase, List<SealedKey> past) {
    for (SealedKey key : past) {
      Optional<Argon2Recipe> recipe = Argon2Recipe.parse(key.reference());
      if (recipe.isPresent()) {
        return key.isUnder(recipe.get().derive(passphrase));
      }
    }
    return false;
  }

  private List<Secret> passphrases() {
    List<Secret> lines = file.lines();
    if (lines.size() > 2) {
      throw file.refusal("has more than two lines");
    }
    return lines;
  }
}
