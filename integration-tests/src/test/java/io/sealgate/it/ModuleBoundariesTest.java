package io.sealgate.it;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Which part may know which. ArchUnit fails a rule that matches no class, so none is idle. */
class ModuleBoundariesTest {
  private static final String ENGINE = "io.sealgate.engine..";
  private static final String BACKENDS = "io.sealgate.backends..";
  private static final String CONTRACT = "io.sealgate.contract..";
  private static final String METADATA = "io.sealgate.metadata..";
  private static final String GATEWAY = "io.sealgate.gateway..";
  private static final String CLI = "io.sealgate.cli..";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          // Generated, large, and only ever the far end of a rule.
          .withImportOption(location -> !location.contains("/io/sealgate/contract/"))
          .importPackages("io.sealgate");

  @Test
  void theEngineIsAPlainLibrary() {
    forbid(ENGINE, "io.netty..", "org.springframework..", "io.grpc..", "com.google.protobuf..");
    forbid(ENGINE, CONTRACT, BACKENDS, GATEWAY, METADATA, CLI);
  }

  @Test
  void backendsKnowOnlyTheEngine() {
    forbid(BACKENDS, CONTRACT, GATEWAY, METADATA, CLI);
  }

  @Test
  void theServicesShareOnlyTheContract() {
    forbid(METADATA, ENGINE, BACKENDS, GATEWAY, CLI);
    forbid(GATEWAY, METADATA, CLI, "org.springframework..", "java.sql..");
  }

  @Test
  void theCommandLineKnowsNeitherService() {
    forbid(CLI, GATEWAY, METADATA, CONTRACT, ENGINE, BACKENDS);
  }

  @Test
  void httpKnowsNothingOfS3OrStorage() {
    forbid("io.sealgate.gateway.http..", "io.sealgate.gateway.s3..", "io.sealgate.gateway.store..");
  }

  @Test
  void s3ReachesTheEngineOnlyForItsExceptions() {
    noClasses()
        .that()
        .resideInAPackage("io.sealgate.gateway.s3..")
        .should()
        .dependOnClassesThat(resideInAPackage(ENGINE).and(not(assignableTo(Throwable.class))))
        .check(PRODUCT);
  }

  @Test
  void onlyBackendsUseTheAwsSdk() {
    noClasses()
        .that()
        .resideOutsideOfPackage(BACKENDS)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("software.amazon..")
        .check(PRODUCT);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("io.sealgate.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  private static void forbid(String part, String... others) {
    noClasses()
        .that()
        .resideInAPackage(part)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(others)
        .check(PRODUCT);
  }
}
