package dev.devicedrive.screen.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TreeTest {
  @Test
  void readsEntitiesAndLettersOfAnyScript() {
    XmlTree tree =
        XmlTree.parse("<a><b text='1 &lt; 2 &amp;&#10;&#x1F600; é😀注😀' id='\"x\"'/></a>");

    assertThat(tree.repaired()).isFalse();
    assertThat(tree.nodes().get(1).get("text")).isEqualTo("1 < 2 &\n😀 é😀注😀");
    assertThat(tree.nodes().get(1).get("id")).isEqualTo("\"x\"");
  }

  @Test
  void aDeepSourceIsNotTakenForABrokenOne() {
    XmlTree tree = XmlTree.parse("<a>".repeat(300) + "</a>".repeat(300));

    assertThat(tree.repaired()).isFalse();
    assertThat(tree.nodes()).hasSize(300);
  }
}
