package dev.devicedrive.testcase.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvRowsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,price\n\"Tent, \"\"big\"\"\",007\nRöpe,\n",
        "name;price\r\n\"Tent, \"\"big\"\"\";007\r\n;\r\nRöpe;",
        "name\tprice\r\"Tent, \"\"big\"\"\"\t007\rRöpe\t\r",
        "sep=|\nname|price\n\"Tent, \"\"big\"\"\"|007\nRöpe|\n",
        "\n\"name\",\"price\",,\n\"Tent, \"\"big\"\"\",\"007\",,\n\nRöpe,,,\n,,,\n",
        "name, price\n\"Tent, \"\"big\"\"\", 007\nRöpe, \n"
      })
  void theSameRowsAreReadHoweverASpreadsheetSavedThem(String text) {
    assertThat(CsvRows.parse(Path.of("rows.csv"), text))
        .containsExactly(
            Map.of("name", "Tent, \"big\"", "price", "007"), Map.of("name", "Röpe", "price", ""));
  }

  @Test
  void aValueKeepsItsSpacesAndLineBreaks() {
    assertThat(CsvRows.parse(Path.of("rows.csv"), "a,b\r\n x ,\"1\r\n2\"\r\n"))
        .containsExactly(Map.of("a", " x ", "b", "1\n2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a,b                  | line 1: It has no row
      a,a/1,2              | line 1: Two columns
      a,b/1,2/3            | line 3: It has no cell
      a,b/1,2//1,5,3       | line 4: It has a value in column 3
      Prices,/a,b/1,2      | line 2: It has a value in column 2
      a,b/1,2/"3,4/5,6     | line 3: A value in quotes
      """)
  void whatCouldBeMisreadIsRefusedWithItsLine(String lines, String message) {
    assertThatThrownBy(() -> CsvRows.parse(Path.of("rows.csv"), lines.replace('/', '\n')))
        .hasMessageStartingWith("rows.csv, " + message);
  }
}
