package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testing.Fixtures.redacted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.store.RunRecord;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class JUnitXmlTest {
  @Test
  void everyCharacterLeavesItWellFormed() throws Exception {
    String all =
        IntStream.rangeClosed(0, 0xffff)
            .mapToObj(c -> String.valueOf((char) c))
            .collect(Collectors.joining());

    assertThat(parsed(all).getElementsByTagName("failure").getLength()).isEqualTo(1);
  }

  @Test
  void markupAndEmojiStayText() throws Exception {
    String text = "</failure><b a=\"1\">&amp;]]> 🎒";

    Element failure = (Element) parsed(text).getElementsByTagName("failure").item(0);

    assertThat(failure.getAttribute("message")).isEqualTo("Step 2 (line 7): " + text);
    assertThat(((Element) failure.getParentNode()).getAttribute("time")).isEqualTo("1.050");
  }

  private static Document parsed(String text) throws Exception {
    RunRecord.Result result =
        new RunRecord.Result(
            text,
            null,
            new RunRecord.Device(text, "", "", "", null, false),
            null,
            null,
            RunRecord.Status.FAILED,
            Instant.EPOCH,
            1050,
            text,
            null,
            2,
            1,
            List.of(),
            List.of(),
            new RunRecord.Problem(2, 7, 3, "NOT_FOUND", redacted(text), redacted(text), null, null),
            List.of(new RunRecord.Repair(1, 2, redacted(text), List.of(redacted(text)))),
            List.of());
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(JUnitXml.of(List.of(result)).text().getBytes(UTF_8)));
  }
}
