<?xml version="1.0" encoding="UTF-8"?>
<!-- Compiles with Error Prone, for the profile "checks" of pom.xml. Error Prone uses one core and
     is slow, so the product is compiled in the background while Maven checks the format and
     compiles the tests. -->
<project>
  <property name="out" value="${project.build.directory}"/>

  <presetdef name="checked-javac">
    <javac fork="true" release="${maven.compiler.release}" encoding="UTF-8" debug="true" includeantruntime="false">
      <compilerarg line="-XX:VMOptionsFile=.mvn/jvm.config ${forkFlags} -Xms1g -Xmn600m" prefix="-J"/>
      <compilerarg line="-Werror ${compilerFlag} -XDcompilePolicy=simple --should-stop=ifError=FLOW"/>
      <compilerarg value="-processorpath"/>
      <compilerarg pathref="maven.plugin.classpath"/>
    </javac>
  </presetdef>

  <target name="start-product">
    <mkdir dir="${out}/classes"/>
    <mkdir dir="${out}/test-classes"/>
    <!-- Ant skips a source that has a class. So all classes go if anything has changed since the
         last check that passed. -->
    <dependset>
      <sources>
        <fileset dir="." includes="pom.xml,.mvn/*,src/*/java/**"/>
        <dirset dir="." includes="src/*/java/**"/>
      </sources>
      <targetfilelist dir="${out}" files="checked"/>
      <targetfileset dir="${out}" includes="classes/**/*.class,test-classes/**/*.class"/>
    </dependset>
    <delete dir="${out}" includes="product.*"/>
    <parallel>
      <daemons>
        <sequential>
          <checked-javac srcdir="src/main/java" destdir="${out}/classes" classpathref="maven.compile.classpath" failonerror="false" errorProperty="failed">
            <compilerarg value="-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.devicedrive"/>
          </checked-javac>
          <condition property="result" value="failed" else="passed">
            <isset property="failed"/>
          </condition>
          <touch file="${out}/product.${result}"/>
        </sequential>
      </daemons>
    </parallel>
  </target>

  <target name="compile-tests-and-await-product">
    <!-- The product's classes are not there yet, so this reads its sources, and neither checks nor
         writes them. -->
    <checked-javac srcdir="src/test/java" sourcepath="src/main/java" destdir="${out}/test-classes" classpathref="maven.test.classpath">
      <compilerarg line="-Xprefer:source -implicit:none -proc:none"/>
      <compilerarg value="-Xplugin:ErrorProne -Xep:NullAway:OFF -XepExcludedPaths:.*/src/main/java/dev/.*"/>
    </checked-javac>
    <waitfor maxwait="15" maxwaitunit="minute">
      <or>
        <available file="${out}/product.passed"/>
        <available file="${out}/product.failed"/>
      </or>
    </waitfor>
    <available file="${out}/product.passed" property="passed"/>
    <fail unless="passed" message="src/main/java did not compile. The compiler's messages are above."/>
    <touch file="${out}/checked"/>
  </target>
</project>
