package dev.devicedrive.testcase.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.step.Action;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.testing.InProcessServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class TestSchemaTest {
  private final ObjectNode schema = TestSchema.json();

  @Test
  void itDescribesEveryFieldThatIsReadAndNoOther() {
    assertThat(schema.path("properties").propertyNames())
        .containsExactlyInAnyOrderElementsOf(TestReader.FIELDS);
    assertThat(schema.at("/properties/start/properties").propertyNames())
        .containsExactlyInAnyOrderElementsOf(TestReader.START_FIELDS);
    assertThat(schema.at("/definitions/step/properties").propertyNames())
        .hasSameElementsAs(
            Stream.concat(
                    Stream.of(Action.values()).flatMap(action -> action.fields().stream()),
                    TestReader.OWN_STEP_FIELDS.stream())
                .filter(field -> !field.equals("ref"))
                .toList());
    assertThat(
            schema
                .at("/definitions/step/properties/state/enum")
                .valueStream()
                .map(JsonNode::asString))
        .containsAll(Stream.of(ExpectStep.Condition.values()).map(Spelling::camel).toList());
  }

  @Test
  void aSavedTestPointsToACopyBesideItAndFitsIt(@TempDir Path scratch) throws IOException {
    try (InProcessServer server = InProcessServer.in(scratch).startInProcess()) {
      String id = server.call("startSession", "{'udid':'sandbox-android'}").field("sessionId");
      server
          .call("act", "{'steps':[{'action':'tap','target':'Browse as guest','optional':true}]}")
          .ok();
      Path file =
          Path.of(
              server
                  .call("saveTestCase", Map.of("sessionId", id, "name", "a/b/c", "cloud", false))
                  .field("path"));
      String test = Files.readString(file);

      String copy =
          Files.readString(
              file.resolveSibling(Json.MAPPER.readTree(test).path("$schema").asString()));

      assertThat(mistakes(copy, test)).isEmpty();
      assertThat(mistakes(copy, test.replace("\"optional\"", "\"pattern\""))).isNotEmpty();
      assertThat(mistakes(copy, test.replace("\"tap\"", "\"click\""))).isNotEmpty();
      assertThat(server.call("runTestCase", "{'name':'.'}").json().path("results")).hasSize(1);
    }
  }

  private static List<?> mistakes(String schema, String test) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(schema)
        .validate(test, InputFormat.JSON);
  }
}
