package dev.devicedrive.insight.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Redactor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedTextsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Ann Lee | Hello, ANN  LEE! | Hello, •••!
          Ann Lee | Hello, Ann | Hello, •••
          Ann Lee | Announcements | Announcements
          zelda@example.com | Signed in as zelda | Signed in as •••
          buy milk | todo-buy-milk | todo-•••
          5551234567 | Call (555) 123-4567 | Call (•••
          a.*(b | See a.*(b | See •••
          7 | Room 7 of 17 | Room ••• of 17
          東京 | 東京の結果 | •••の結果
          ring the dentist about the bill | ring the d… | •••
          ring the dentist about the bill | Note: ring the dentist ab… | •••
          look in the cart and the settings | Settings | Settings
          """)
  void anEchoIsMaskedAndOtherWordsAreNot(String typed, String shown, String kept) {
    TypedTexts texts = new TypedTexts(new Redactor());
    texts.add(typed);
    assertThat(texts.scrub(shown)).isEqualTo(kept);
  }

  @Test
  void secretsAreMaskedToo() {
    Redactor redactor = new Redactor();
    redactor.add("s3cret-key");
    assertThat(new TypedTexts(redactor).scrub("Key s3cret-key")).isEqualTo("Key •••");
  }
}
