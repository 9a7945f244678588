<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kith</groupId>
    <artifactId>kith-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>kith-benchmarks</artifactId>
  <name>Kith benchmarks</name>

  <dependencies>
    <dependency>
      <groupId>dev.kith</groupId>
      <artifactId>kith-sandbox</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>de.bwaldvogel</groupId>
      <artifactId>liblinear</artifactId>
      <version>2.44</version>
    </dependency>

    <!-- The peer. It is only ever loaded by the server that a benchmark starts. -->
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>proc</artifactId>
      <version>${gds.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>proc-sysinfo</artifactId>
      <version>${gds.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>opengds-extension</artifactId>
      <version>${gds.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>open-model-catalog</artifactId>
      <version>${gds.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- What the launcher script runs this module with. -->
          <execution>
            <id>launcher-class-path</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/launcher.classpath</outputFile>
            </configuration>
          </execution>
          <!-- GDS and its libraries, among those of the server. -->
          <execution>
            <id>gds-class-path</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>dev.kith,de.bwaldvogel,com.univocity</excludeGroupIds>
              <outputFile>${project.build.outputDirectory}/dev/kith/benchmarks/setup/gds.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The tests that start real servers. -->
    <profile>
      <id>system-tests</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <!-- The quality table starts first, and the tests with GDS share the other JVM and its server. -->
              <forkCount>2</forkCount>
              <runOrder>reversealphabetical</runOrder>
              <argLine>--enable-native-access=ALL-UNNAMED</argLine>
              <systemPropertyVariables>
                <kith.compilerDirectives>${test.directives}</kith.compilerDirectives>
                <kith.data>${kith.data}</kith.data>
                <kith.root>${maven.multiModuleProjectDirectory}</kith.root>
              </systemPropertyVariables>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
