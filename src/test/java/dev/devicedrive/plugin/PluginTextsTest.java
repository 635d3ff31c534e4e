package dev.devicedrive.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PluginTextsTest {
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]+)");

  /** Gemini skips an agent with Claude's further keys, and a colon or a hash breaks plain YAML. */
  @Test
  void frontMatterIsOnlyTheFilesOwnNameAndAPlainDescription() {
    List<Path> files =
        Pages.under("skills", "agents").stream()
            .filter(file -> file.startsWith("agents") || file.endsWith("SKILL.md"))
            .toList();

    assertThat(files).hasSize(7);
    for (Path file : files) {
      String name = file.getName(1).toString().replace(".md", "");
      assertThat(Pages.read(file))
          .as("%s", file)
          .matches("(?s)---\nname: " + name + "\ndescription: [A-Z][^:#\n]{40,400}\n---\n.+");
    }
  }

  @Test
  void hostsWithoutSkillsReadTheSameLimitations() {
    String inSkill = limitations("skills/run-automation-suite/SKILL.md");

    assertThat(inSkill).contains("issues/33", "issues/34", "issues/35", "issues/36");
    assertThat(limitations("AGENTS.md")).isEqualTo(inSkill);
  }

  @Test
  void everyLinkToAFileLeadsToOne() {
    for (Path page : Pages.all()) {
      LINK.matcher(Pages.read(page))
          .results()
          .forEach(
              link -> assertThat(page.resolveSibling(link.group(1))).as("in %s", page).exists());
    }
  }

  private static String limitations(String file) {
    String text = Pages.read(Path.of(file));
    return text.substring(text.indexOf("## Known Limitations"));
  }
}
