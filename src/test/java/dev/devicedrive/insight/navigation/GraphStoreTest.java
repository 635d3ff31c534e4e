package dev.devicedrive.insight.navigation;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.button;
import static dev.devicedrive.screen.Synthetic.heading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.testing.StoredText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stored graph: its bounds, its cost, and its recovery. */
class GraphStoreTest {
  private static final AppKey APP = new AppKey("../com.shop", Platform.ANDROID);

  @TempDir Path scratch;

  @Test
  void twoServersBuildOneGraphAlsoWhenOneRewritesIt() {
    GraphStore one = graphs();
    GraphStore two = graphs();
    add(one, 1);
    add(two, 2);
    for (int i = 0; i < 1_500; i++) {
      (i % 2 == 0 ? one : two).update(APP, e -> e.visit(e.graph().node(1).orElseThrow()));
    }
    add(one, 3);
    assertThat(names(two)).containsExactlyInAnyOrder(word(1), word(2), word(3));
    assertThat(graphs().<Long>read(APP, g -> g.node(1).orElseThrow().visits())).isEqualTo(1_500);
    assertThat(StoredText.of(file()).lines().count()).isLessThan(1_000);
  }

  @Test
  void aFileCutAtAnyPointOfItsLastLineOpensWhole() throws IOException {
    add(graphs(), 1);
    long whole = Files.size(file());
    add(graphs(), 2);
    byte[] bytes = Files.readAllBytes(file());
    for (int cut = (int) whole; cut < bytes.length; cut += 7) {
      Files.write(file(), Arrays.copyOf(bytes, cut));
      add(graphs(), 3);
      GraphStore reader = graphs();
      assertThat(names(reader)).containsExactly(word(1), word(3));
      assertThat(reader.warning(APP)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\0\0", "[]", "null", "{\"node\":{\"id\":9}}", "{\"edge\":{\"id\":9}}"})
  void aDamagedLineIsReportedAndTheRestKept(String line) throws IOException {
    add(graphs(), 1);
    Files.writeString(file(), line + "\n", StandardOpenOption.APPEND);
    GraphStore graphs = graphs();
    add(graphs, 2);
    assertThat(names(graphs())).containsExactly(word(1), word(2));
    assertThat(graphs.warning(APP).orElseThrow()).contains(".damaged");
  }

  @Test
  void aFileSavedByAWindowsEditorReadsLikeAnyOther() throws IOException {
    add(graphs(), 1);
    Files.writeString(file(), "\ufeff" + Files.readString(file()).replace("\n", "\r\n"));
    GraphStore graphs = graphs();
    add(graphs, 2);
    assertThat(names(graphs())).containsExactly(word(1), word(2));
    assertThat(graphs.warning(APP)).isEmpty();
  }

  @Test
  void aLaterReleasesFileIsLeftAlone() throws IOException {
    add(graphs(), 1);
    String later = Files.readString(file()).replace("\"formatVersion\":1", "\"formatVersion\":2");
    Files.writeString(file(), later);
    assertThatThrownBy(() -> add(graphs(), 2)).hasMessageContaining("formatVersion 2");
    assertThat(file()).hasContent(later);
  }

  @Test
  void aStepComparesAndWritesNoMoreOnAGraphTenTimesLarger() throws IOException {
    GraphStore graphs = graphs();
    List<Integer> compared = new ArrayList<>();
    List<Long> written = new ArrayList<>();
    for (int n = 1; n <= 400; n++) {
      add(graphs, n);
      if (n == 40 || n == 400) {
        compared.add(graphs.read(APP, graph -> graph.candidates(look(1), 0).size()));
        long size = Files.size(file());
        graphs.update(APP, e -> e.visit(e.graph().recognise(look(1), 0).orElseThrow()));
        written.add(Files.size(file()) - size);
      }
    }
    assertThat(compared.get(1)).isEqualTo(compared.get(0)).isLessThan(20);
    assertThat(written.get(1)).isEqualTo(written.get(0)).isBetween(1L, 50L);
  }

  @Test
  void aFullGraphDropsWhatWasUsedLongestAgo() {
    GraphEditor editor = new GraphEditor(new Graph(0));
    ScreenNode home = editor.add(look(0), List.of("Same"));
    for (int n = 1; n < 2 * GraphEditor.MOST_NODES; n++) {
      ScreenNode node = editor.add(look(n), List.of("Same"));
      editor.visit(home);
      for (int way = 0; way < 6; way++) {
        EdgeAction move =
            new EdgeAction(
                "tap", new EdgeControl(Role.BUTTON, word(way), "", "", false), false, null);
        editor.traverse(node.id(), home.id(), new TransitionCause(move, move, true));
      }
    }
    Graph graph = editor.graph();
    assertThat(graph.nodes().stream().map(ScreenNode::name).distinct())
        .hasSize(GraphEditor.MOST_NODES);
    assertThat(graph.edges()).hasSize(GraphEditor.MOST_EDGES);
    assertThat(graph.recognise(look(0), 0).map(ScreenNode::id)).contains(home.id());
    assertThat(graph.recognise(look(1), 0)).isEmpty();
  }

  @Test
  void theNumberOfAppsIsBounded() {
    GraphStore graphs = graphs();
    for (int n = 0; n < GraphStore.MOST_APPS + 3; n++) {
      graphs.update(new AppKey("app" + n, Platform.WEB), e -> e.add(look(0), List.of("Home")));
    }
    assertThat(graphs.apps()).hasSize(GraphStore.MOST_APPS);
  }

  private GraphStore graphs() {
    return new GraphStore(new Workspace(new Settings(Map.of(), scratch), null), () -> {});
  }

  private Path file() {
    return scratch.resolve(".kobiton/navigation").resolve(APP.file());
  }

  private static void add(GraphStore graphs, int n) {
    graphs.update(APP, editor -> editor.add(look(n), List.of(word(n))));
  }

  private static List<String> names(GraphStore graphs) {
    return graphs.read(APP, graph -> graph.nodes().stream().map(ScreenNode::name).toList());
  }

  static Signature look(int n) {
    return Signature.of(AppReader.read(android(heading(word(n)), button("Do " + word(n), 300))));
  }

  /** Digits do not tell screens apart, so numbers are spelt in letters. */
  private static String word(int n) {
    return "Page " + (char) ('a' + n / 676) + (char) ('a' + n / 26 % 26) + (char) ('a' + n % 26);
  }
}
