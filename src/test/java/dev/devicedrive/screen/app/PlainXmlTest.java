package dev.devicedrive.screen.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Utf8;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlainXmlTest {
  private static final String SOURCE =
      """
      <?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
      <hierarchy rotation="0">
        <a.B text="1 &lt; 2 &amp;&#10;&#x1F600; é😀" long-click='say "hi"' id="">
          <c text="x > y" texu="x > y"/><c text="z" /><d>  </d>
        </a.B>
        <e t="1" u="22" v="3"/><e t="1" u="2" v="3"/><e u="2" v="3"/><e w="0" t="1" u="2" v="3"/>
        <e t="1" u="2"/><e t="1" u="2" v="3"></e><ee t="1" u="2" v="3"/><e/>
      </hierarchy>
      """;
  private static final List<String> DAMAGE =
      List.of(
          ("<|>|/|\"|'|=| |\n|\t|\0|&|;|#|:|$|1|t|é|\ud83d|\ufffe|\u0085|&#0;|&#xD83D;|&#x110000;"
                  + "|&nbsp;|<e/>|</c>|<!--x-->| text='2'| v='4'|")
              .split("\\|", -1));

  @Test
  void readsWhatDriversSend() {
    Tree tree = plain(SOURCE).orElseThrow();

    assertThat(tree.nodes().get(1).get("text")).isEqualTo("1 < 2 &\n😀 é😀");
    assertThat(outline(tree)).hasSize(13).isEqualTo(outline(Tree.parseAny(SOURCE)));
  }

  @Test
  void lettersThatShareTheirFirstBytesAreNotTakenForRepeats() {
    Tree tree = plain("<a t='é' u='注文'><a t='è' u='注意'/><a t='è' u='1'/></a>").orElseThrow();

    assertThat(tree.nodes())
        .extracting(node -> node.get("t") + node.get("u"))
        .containsExactly("é注文", "è注意", "è1");
  }

  @Test
  void halfASurrogatePairIsNotReadAsAQuestionMark() {
    assertThat(plain("<a t='cut \ud83d'/>")).isEmpty();
  }

  @Test
  void anAttributeGivenTwiceIsRefusedEvenWhereItRepeatsTheTagBefore() {
    assertThat(plain("<a x='1' y='2'><a y='0' x='1' y='2'/></a>")).isEmpty();
  }

  @Test
  void tooManyAttributesAreLeftToTheJdksParser() {
    String most = IntStream.range(0, 64).mapToObj(n -> " a" + n + "='1'").collect(joining());
    String source = "<a" + most + "><a more='2'" + most + "/></a>";

    assertThat(plain(source)).isEmpty();
    assertThat(Tree.parse(Utf8.of(source)).nodes().get(1).get("a63")).isEqualTo("1");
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
      Optional<Tree> tree = plain(source);
      if (tree.isPresent()) {
        Tree expected = Tree.parseAny(source);
        assertThat(expected.repaired()).as(source).isFalse();
        assertThat(outline(tree.get())).as(source).isEqualTo(outline(expected));
        accepted++;
      }
    }
    assertThat(accepted).isBetween(500, 5000);
  }

  private static Optional<Tree> plain(String source) {
    return PlainXml.read(Utf8.of(source));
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
