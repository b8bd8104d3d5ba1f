import type { Project, Projects } from "./project.ts";

const TAX = "src/main/java/shop/Tax.java";
const CHECKS = "Assertions.assertEquals(42, Tax.rate());";
const FAILS = "Assertions.assertEquals(0, Tax.rate());";

function test(name: string, body: string, folder = "src/test") {
  return {
    [`${folder}/java/shop/${name}.java`]:
      `package shop;\nimport org.junit.jupiter.api.*;\nclass ${name} { @Test void rate() { ${body} } }\n`,
  };
}

function java(command: string, files: Project["files"]): Project {
  return {
    command,
    files: {
      ".gitignore": "target\nbuild\n.gradle\n",
      [TAX]: "package shop;\npublic class Tax { public static int rate() { return 42; } }\n",
      ...test("TaxTest", "Tax.rate();"),
      ...files,
    },
    watched: [TAX],
  };
}

function maven(surefire: string, files: Project["files"]) {
  return java("mvn --batch-mode test", {
    "pom.xml": `<project><modelVersion>4.0.0</modelVersion>
<groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
<properties><maven.compiler.release>11</maven.compiler.release></properties>
<dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
<version>5.11.4</version><scope>test</scope></dependency></dependencies>
<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.15.0</version></plugin>
<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.6</version>${surefire}</plugin></plugins></build>
</project>\n`,
    ...files,
  });
}

function gradle(settings: string, files: Project["files"]) {
  return java("gradle --no-daemon test", {
    "settings.gradle": "rootProject.name = 'shop'\n",
    "build.gradle": `plugins { id 'java' }
repositories { mavenCentral() }
dependencies {
  testImplementation 'org.junit.jupiter:junit-jupiter:5.11.4'
  testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
}
test { useJUnitPlatform() }
${settings}\n`,
    ...files,
  });
}

export const JVM: Projects = {
  maven: {
    "includes and excludes": maven(
      `<configuration><includes><include>**/*Test.java</include><include>**/*Check.java</include></includes>
<excludes><exclude>**/Live*.java</exclude></excludes></configuration>`,
      { ...test("RateCheck", CHECKS), ...test("LiveTest", FAILS) },
    ),
    "a second execution": maven(
      `<executions><execution><id>rates</id><goals><goal>test</goal></goals>
<configuration><includes><include>**/*IT.java</include></includes></configuration></execution></executions>`,
      test("RateIT", CHECKS),
    ),
  },
  gradle: {
    "a test of any name in a second folder, an exclude and failFast": gradle(
      "sourceSets.test.java.srcDir 'checks/java'\ntest { failFast = true; exclude '**/Live*' }",
      { ...test("Rates", CHECKS, "checks"), ...test("LiveTest", FAILS) },
    ),
  },
};
