package dev.devicedrive.screen.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainXmlTest {
  private static final String SOURCE =
      """
      <?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
      <hierarchy rotation="0">
        <a.B text="1 &lt; 2 &amp;&#10;&#x1F600; é😀" long-click='say "hi"' id="">
          <c text="x > y" texu="x > y"/><c text="z" /><d>  </d>
        </a.B>
      </hierarchy>
      """;
  private static final List<String> DAMAGE =
      List.of(
          ("<|>|/|\"|'|=| |\n|\t|\0|&|;|#|:|$|1|t|é|\ud83d|\ufffe|\u0085|&#0;|&#xD83D;|&#x110000;"
                  + "|&nbsp;|<e/>|</c>|<!--x-->| text='2'|")
              .split("\\|", -1));

  @Test
  void readsWhatDriversSend() {
    Tree tree = new Tree();

    assertThat(new PlainXml(SOURCE, tree).read()).isTrue();
    assertThat(tree.nodes().get(1).get("text")).isEqualTo("1 < 2 &\n😀 é😀");
    assertThat(outline(tree)).hasSize(5).isEqualTo(outline(Tree.parseAny(SOURCE)));
  }

  @Test
  void whateverItAcceptsTheJdksParserReadsAlike() {
    Random random = new Random(3);
    int accepted = 0;
    for (int round = 0; round < 10_000; round++) {
      int at = random.nextInt(SOURCE.length());
      String source =
          SOURCE.substring(0, at)
              + DAMAGE.get(random.nextInt(DAMAGE.size()))
              + (round % 10 == 0 ? "" : SOURCE.substring(at + random.nextInt(2)));
      Tree tree = new Tree();
      if (new PlainXml(source, tree).read()) {
        Tree expected = Tree.parseAny(source);
        assertThat(expected.repaired()).as(source).isFalse();
        assertThat(outline(tree)).as(source).isEqualTo(outline(expected));
        accepted++;
      }
    }
    assertThat(accepted).isBetween(500, 5000);
  }

  private static List<List<Object>> outline(Tree tree) {
    List<List<Object>> lines = new ArrayList<>();
    for (Node node : tree.nodes()) {
      List<Object> line = new ArrayList<>(List.of(node.tag, node.depth, node.last, node.content));
      node.eachAttribute((name, value) -> line.add(List.of(name, value)));
      lines.add(line);
    }
    return lines;
  }
}
