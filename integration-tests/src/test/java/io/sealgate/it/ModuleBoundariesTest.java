package io.sealgate.it;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.sealgate.engine.volume.BlockDevice;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which part may know which. ArchUnit fails a rule that matches no class, so none is idle. */
class ModuleBoundariesTest {
  private static final String ENGINE = "io.sealgate.engine..";
  private static final String BACKENDS = "io.sealgate.backends..";
  private static final String SCSI = "io.sealgate.scsi..";
  private static final String ISCSI = "io.sealgate.iscsi..";
  private static final String BLOCK = "io.sealgate.gateway.block..";
  private static final String CONTRACT = "io.sealgate.contract..";
  private static final String METADATA = "io.sealgate.metadata..";
  private static final String GATEWAY = "io.sealgate.gateway..";
  private static final String CLI = "io.sealgate.cli..";
  private static final String WORKLOAD = "io.sealgate.workload..";
  private static final String ADVISOR = "io.sealgate.advisor..";
  private static final String SHARING = "io.sealgate.sharing..";
  private static final String DIRECT = "io.sealgate.direct..";
  private static final String LAB = "io.sealgate.lab..";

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
    forbid(ENGINE, CONTRACT, BACKENDS, SCSI, ISCSI, GATEWAY, METADATA, CLI);
  }

  @Test
  void theMetersKnowOnlyTheEngineAndTheContract() {
    forbid(WORKLOAD, ADVISOR, LAB, BACKENDS, SCSI, ISCSI, GATEWAY, METADATA, CLI);
    forbid(WORKLOAD, "io.netty..", "org.springframework..", "io.grpc..");
  }

  @Test
  void theAdvisorKnowsOnlyTheContract() {
    forbid(ADVISOR, ENGINE, WORKLOAD, LAB, BACKENDS, SCSI, ISCSI, GATEWAY, METADATA, CLI);
    forbid(ADVISOR, "org.springframework..", "java.sql..", "io.grpc..");
  }

  @Test
  void theRulesOfBucketsKnowOnlyTheContract() {
    forbid("io.sealgate.buckets..", ENGINE, SHARING, GATEWAY, METADATA, CLI);
    forbid(
        "io.sealgate.buckets..", "io.netty..", "org.springframework..", "java.sql..", "io.grpc..");
  }

  @Test
  void theLabNeedsNoDeploymentAndNoServiceNeedsTheLab() {
    forbid(LAB, SCSI, ISCSI, GATEWAY, METADATA, CLI, "io.grpc..", "java.sql..");
    forbid(GATEWAY, LAB, ADVISOR);
    forbid(METADATA, LAB, WORKLOAD);
  }

  @Test
  void whatLiesBeneathTheMetersDoesNotKnowThem() {
    for (String part : List.of(ENGINE, BACKENDS, SCSI, ISCSI)) {
      forbid(part, WORKLOAD, ADVISOR, LAB);
    }
  }

  @Test
  void theDirectClientNeedsNeitherServiceAndNeitherNeedsIt() {
    forbid(SHARING, ENGINE, BACKENDS, DIRECT, GATEWAY, METADATA, CLI);
    forbid(DIRECT, GATEWAY, METADATA, CLI, "io.grpc..", "java.sql..");
    forbid(GATEWAY, DIRECT);
    forbid(METADATA, DIRECT);
  }

  @Test
  void recoveryNeedsNeitherServiceAndNeitherNeedsIt() {
    forbid("io.sealgate.recovery..", GATEWAY, METADATA, CLI, "io.grpc..", "java.sql..");
    forbid(GATEWAY, "io.sealgate.recovery..");
    forbid(METADATA, "io.sealgate.recovery..");
  }

  @Test
  void whatTheServicesHaveInCommonKnowsNeither() {
    for (String part :
        List.of("io.sealgate.tls..", "io.sealgate.monitoring..", "io.sealgate.settings..")) {
      forbid(part, ENGINE, CONTRACT, GATEWAY, METADATA, CLI, "org.springframework..");
    }
  }

  @Test
  void backendsKnowOnlyTheEngine() {
    forbid(BACKENDS, CONTRACT, SCSI, ISCSI, GATEWAY, METADATA, CLI);
  }

  @Test
  void scsiHasNoNetworking() {
    forbid(SCSI, "io.netty.channel..", "io.netty.bootstrap..", "io.netty.handler..");
    forbid(SCSI, "java.net..", "java.nio.channels..", "io.grpc..");
    forbid(SCSI, ISCSI, CONTRACT, BACKENDS, GATEWAY, METADATA, CLI);
  }

  @Test
  void iscsiKnowsNeitherTheGatewayNorTheContract() {
    forbid(ISCSI, GATEWAY, CONTRACT, "io.grpc..", BACKENDS, METADATA, CLI);
  }

  @Test
  void theBlockProtocolsSeeNothingOfSealingOrBlobs() {
    for (String part : List.of(SCSI, ISCSI)) {
      noClasses()
          .that()
          .resideInAPackage(part)
          .should()
          .dependOnClassesThat(
              resideInAPackage(ENGINE)
                  .and(not(assignableTo(Throwable.class)))
                  .and(not(belongToAnyOf(BlockDevice.class))))
          .check(PRODUCT);
    }
  }

  @Test
  void theFrontEndsDoNotKnowEachOther() {
    forbid(BLOCK, "io.sealgate.gateway.s3..", "io.sealgate.gateway.http..");
    for (String part : List.of("s3", "http", "store", "live", "metadata")) {
      forbid("io.sealgate.gateway." + part + "..", BLOCK, SCSI, ISCSI);
    }
  }

  @Test
  void theServicesDoNotKnowEachOther() {
    forbid(METADATA, ENGINE, BACKENDS, SCSI, ISCSI, GATEWAY, CLI);
    forbid(GATEWAY, METADATA, CLI, "org.springframework..", "java.sql..");
  }

  @Test
  void theCommandLineKnowsNeitherService() {
    forbid(CLI, GATEWAY, METADATA, CONTRACT, ENGINE, WORKLOAD, BACKENDS, SCSI, ISCSI);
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
  void onlyTheClientsOfS3UseTheAwsSdk() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            BACKENDS, "io.sealgate.cli.demo..", "io.sealgate.metadata.browsing..")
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
