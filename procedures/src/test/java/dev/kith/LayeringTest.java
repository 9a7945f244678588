package dev.kith;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.kith.registry.Registry;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final JavaClasses KITH = new ClassFileImporter()
            .importUrl(Registry.class.getProtectionDomain().getCodeSource().getLocation());

    /** From the top down. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("neo4j"),
            List.of("analysis"),
            List.of("registry"),
            List.of("role", "community", "subgraph"),
            List.of("embed"),
            List.of("method", "model"),
            List.of("graph", "linalg", "nn"),
            List.of("runtime"));

    private static final List<List<String>> WITHIN_NEO4J = List.of(
            List.of("neo4j.job", "neo4j.question"),
            List.of("neo4j.pipeline"),
            List.of("neo4j.catalog", "neo4j.gds"),
            List.of("neo4j.output"),
            List.of("neo4j.projection"),
            List.of("neo4j.call"),
            List.of("neo4j.config"),
            List.of("neo4j.value"),
            List.of("neo4j.compat"));

    @Test
    void aLayerUsesOnlyThoseBelowIt() {
        assertLayered(LAYERS);
    }

    @Test
    void soDoesEachPartOfTheProcedureLayer() {
        assertLayered(WITHIN_NEO4J);
    }

    @Test
    void everyClassBelongsToALayer() {
        noClasses().should().resideOutsideOfPackages(packages(LAYERS)).check(KITH);
    }

    @Test
    void onlyTheProcedureLayerKnowsNeo4j() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.kith.neo4j..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.neo4j..")
                .check(KITH);
    }

    @Test
    void onlyCompatUsesDeprecatedPreviewOrInternalNeo4jApi() {
        List<String> violations = KITH.stream()
                .filter(type -> !type.getPackageName().equals("dev.kith.neo4j.compat"))
                .flatMap(type -> Stream.concat(
                        type.getDirectDependenciesFromSelf().stream()
                                .filter(dependency ->
                                        isInternal(dependency.getTargetClass().getBaseComponentType()))
                                .map(Dependency::getDescription),
                        type.getAccessesFromSelf().stream()
                                .filter(access ->
                                        access.getTargetOwner().getPackageName().startsWith("org.neo4j")
                                                && access.getTarget().isAnnotatedWith(Deprecated.class))
                                .map(JavaAccess::getDescription)))
                .toList();

        assertThat(violations).isEmpty();
    }

    private static boolean isInternal(JavaClass type) {
        String name = type.getPackageName();
        return name.startsWith("org.neo4j")
                && !name.matches("org\\.neo4j\\.(graphdb(\\.(event|schema|spatial))?|procedure|logging)");
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.kith.(**)").should().beFreeOfCycles().check(KITH);
    }

    private static void assertLayered(List<List<String>> layers) {
        for (int layer = 1; layer < layers.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(layers.subList(layer, layer + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(layers.subList(0, layer)))
                    .check(KITH);
        }
    }

    private static String[] packages(List<List<String>> layers) {
        return layers.stream()
                .flatMap(List::stream)
                .map(name -> "dev.kith." + name + "..")
                .toArray(String[]::new);
    }
}
