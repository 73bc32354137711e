package io.sealgate.lab.rig;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Random;

/** Made-up text with roughly the letter and word frequencies of English. */
final class Prose {
  private static final String LETTERS =
      "eeeeeeeeeeeetttttttttaaaaaaaaooooooooiiiiiiinnnnnnnsssssshhhhhhrrrrrrddddllllcccuuummwwffggyyppbvk";
  private static final int WORDS = 4000;
  private static final int WORDS_PER_SENTENCE = 14;
  private static final int LINE_LENGTH = 72;

  private Prose() {}

  static byte[] generate(int length) {
    Random random = new Random(1);
    String[] words = new String[WORDS];
    for (int rank = 0; rank < WORDS; rank++) {
      words[rank] = word(random, 2 + (int) Math.log1p(rank / 2.0) + random.nextInt(3));
    }
    StringBuilder text = new StringBuilder();
    int lineStart = 0;
    while (text.length() < length) {
      // Zipf's law: a word's frequency falls with its rank.
      text.append(words[(int) Math.pow(WORDS, random.nextDouble()) - 1]);
      if (random.nextInt(WORDS_PER_SENTENCE) == 0) {
        text.append(random.nextBoolean() ? '.' : ',');
      }
      if (text.length() - lineStart < LINE_LENGTH) {
        text.append(' ');
      } else {
        lineStart = text.append('\n').length();
      }
    }
    return text.substring(0, length).getBytes(US_ASCII);
  }

  private static String word(Random random, int length) {
    StringBuilder word = new StringBuilder();
    while (word.length() < length) {
      word.append(LETTERS.charAt(random.nextInt(LETTERS.length())));
    }
    return word.toString();
  }
}
