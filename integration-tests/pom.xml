<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.sealgate</groupId>
    <artifactId>sealgate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>sealgate-integration-tests</artifactId>
  <name>Sealgate integration tests</name>

  <dependencies>
    <dependency>
      <groupId>io.sealgate</groupId>
      <artifactId>sealgate-gateway</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sealgate</groupId>
      <artifactId>sealgate-metadata-service</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sealgate</groupId>
      <artifactId>sealgate-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sealgate</groupId>
      <artifactId>sealgate-backends</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sealgate</groupId>
      <artifactId>sealgate-backends</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <sealgate.home>${project.basedir}/..</sealgate.home>
          </systemPropertyVariables>
          <!-- The tests make files whose names are not ASCII. -->
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
            <AWS_EC2_METADATA_DISABLED>true</AWS_EC2_METADATA_DISABLED>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
