<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.devicedrive</groupId>
  <artifactId>device-drive</artifactId>
  <version>0.2.0</version>
  <name>device-drive</name>
  <description>An MCP server with which a coding agent drives phones.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Tests tagged "backends" need Chrome, Appium and Node; the profile of that name runs them. -->
    <excludedGroups>backends</excludedGroups>
    <forks>1</forks>
    <classesSideBySide>true</classesSideBySide>
    <!-- For the JVMs that compile and test. They run a lot of code for a short time, which suits
         Java's simple compiler and its serial collector. "NeverActAsServerClassMachine" picks that
         collector unless the user has named another; naming two would stop Java. Huge pages are
         Linux's alone. -->
    <forkFlags>-XX:TieredStopAtLevel=1 -XX:+NeverActAsServerClassMachine -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages</forkFlags>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>tools.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>3.3.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.13.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <!-- The SDK asks for a pre-release of Reactor. -->
      <dependency>
        <groupId>io.projectreactor</groupId>
        <artifactId>reactor-core</artifactId>
        <version>3.9.0</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp</artifactId>
      <version>2.2.0</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-jvm</artifactId>
      <version>5.5.1</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>2.0.20</version>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.24.1</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.16</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>device-drive</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <!-- Otherwise each place that joins strings makes classes at run time, on first use. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.6</version>
        <configuration>
          <forkCount>${forks}</forkCount>
          <argLine>${forkFlags} -XX:ReservedCodeCacheSize=256m -Xms2g -Xmx3g -Xmn1g -Djava.awt.headless=true -Dfile.encoding=UTF-8</argLine>
          <systemPropertyVariables>
            <!-- The other settings are in junit-platform.properties. -->
            <junit.jupiter.execution.parallel.enabled>${classesSideBySide}</junit.jupiter.execution.parallel.enabled>
            <!-- A fuzz test damages the ledger hundreds of times. -->
            <org.slf4j.simpleLogger.log.dev.devicedrive.device.kobiton.ledger>error</org.slf4j.simpleLogger.log.dev.devicedrive.device.kobiton.ledger>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <!-- Otherwise a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.devicedrive.server.cli.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Title>${project.name}</Implementation-Title>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/THIRD-PARTY.txt</resource>
                  <file>${basedir}/src/assembly/THIRD-PARTY.txt</file>
                </transformer>
              </transformers>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The launcher builds from a copy of src/main alone. These two profiles spare that build the
         downloads that only a checkout needs. -->
    <profile>
      <id>tests</id>
      <activation>
        <file>
          <exists>${basedir}/src/test</exists>
        </file>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.junit.platform</groupId>
          <artifactId>junit-platform-launcher</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.assertj</groupId>
          <artifactId>assertj-core</artifactId>
          <version>3.27.7</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.squareup.okhttp3</groupId>
          <artifactId>mockwebserver3</artifactId>
          <version>5.5.1</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.squareup.okhttp3</groupId>
          <artifactId>okhttp-tls</artifactId>
          <version>5.5.1</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>net.jqwik</groupId>
          <artifactId>jqwik</artifactId>
          <version>1.9.3</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.tngtech.archunit</groupId>
          <artifactId>archunit</artifactId>
          <version>1.5.1</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>io.appium</groupId>
          <artifactId>java-client</artifactId>
          <version>10.1.1</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.knuddels</groupId>
          <artifactId>jtokkit</artifactId>
          <version>1.1.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>archive</id>
      <activation>
        <file>
          <exists>${basedir}/src/assembly</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.7.1</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/assembly/archive.xml</descriptor>
                  </descriptors>
                  <finalName>device-drive-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- No version of the formatter or of Error Prone runs on both JDK 17 and 25, so 17 does the
         checking. -Dquick leaves the checks out. -->
    <profile>
      <id>checks</id>
      <activation>
        <jdk>17</jdk>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <!-- Error Prone uses one core, and takes five times as long as compiling does. So Ant
               compiles the product and its tests at the same time, in place of these two steps. -->
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <phase>none</phase>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <phase>none</phase>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.2.0</version>
            <dependencies>
              <dependency>
                <groupId>com.google.errorprone</groupId>
                <artifactId>error_prone_core</artifactId>
                <version>2.42.0</version>
              </dependency>
              <dependency>
                <groupId>com.uber.nullaway</groupId>
                <artifactId>nullaway</artifactId>
                <version>0.14.4</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <id>compile-with-error-prone</id>
                <phase>compile</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <mkdir dir="${project.build.outputDirectory}"/>
                    <mkdir dir="${project.build.testOutputDirectory}"/>
                    <!-- Ant skips a source that has a class. So all classes go if anything has changed
                         since the last check that passed. -->
                    <dependset>
                      <sources>
                        <fileset dir="." includes="pom.xml,src/*/java/**"/>
                        <dirset dir="." includes="src/*/java/**"/>
                      </sources>
                      <targetfilelist dir="${project.build.directory}" files="checked"/>
                      <targetfileset dir="${project.build.directory}" includes="classes/**/*.class,test-classes/**/*.class"/>
                    </dependset>
                    <presetdef name="checked-javac">
                      <javac fork="true" release="${maven.compiler.release}" encoding="UTF-8" debug="true" includeantruntime="false">
                        <compilerarg value="-J-XX:VMOptionsFile=.mvn/jvm.config"/>
                        <compilerarg line="${forkFlags} -Xms1g -Xmn600m" prefix="-J"/>
                        <compilerarg line="-Werror -XDstringConcat=inline -XDcompilePolicy=simple --should-stop=ifError=FLOW"/>
                        <compilerarg value="-processorpath"/>
                        <compilerarg pathref="maven.plugin.classpath"/>
                      </javac>
                    </presetdef>
                    <parallel>
                      <checked-javac srcdir="src/main/java" destdir="${project.build.outputDirectory}" classpathref="maven.compile.classpath">
                        <compilerarg value="-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.devicedrive"/>
                      </checked-javac>
                      <!-- The product's classes are not there yet, so this reads its sources, and neither
                           checks nor writes them. -->
                      <checked-javac srcdir="src/test/java" sourcepath="src/main/java" destdir="${project.build.testOutputDirectory}" classpathref="maven.test.classpath">
                        <compilerarg line="-Xprefer:source -implicit:none -proc:none"/>
                        <compilerarg value="-Xplugin:ErrorProne -Xep:NullAway:OFF -XepExcludedPaths:.*/src/main/java/dev/.*"/>
                      </checked-javac>
                    </parallel>
                    <touch file="${project.build.directory}/checked"/>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>1.28.0</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>process-sources</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>backends</id>
      <properties>
        <excludedGroups/>
        <!-- Chrome and Appium need the cores themselves. -->
        <forks>2</forks>
        <classesSideBySide>false</classesSideBySide>
      </properties>
    </profile>
  </profiles>
</project>
