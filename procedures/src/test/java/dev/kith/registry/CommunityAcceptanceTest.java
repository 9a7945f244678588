package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Embedding;
import dev.kith.method.Trait;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Community methods see where a node lies, and not the structure around it. */
class CommunityAcceptanceTest {
    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#ofCommunities")
    void twoCopiesStayApart(Subject subject) {
        TestGraph twice = Graphs.karate().beside(Graphs.karate().renumbered(Seeds.permutation(1, 34)));
        assertCompanionsShareTheClass(
                subject,
                new Labelled(
                        twice, IntStream.range(0, 68).map(node -> node / 34).toArray()));
    }

    static Stream<Subject> joiningSides() {
        return Subject.ofCommunities().filter(subject -> !subject.has(Trait.SEPARATES_SIDES));
    }

    @ParameterizedTest
    @MethodSource("joiningSides")
    void eachStarIsRecognized(Subject subject) {
        assumeLearnsFromLinks(subject);
        assertCompanionsShareTheClass(subject, Graphs.stars(20, 30));
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#ofCommunities")
    void theBarbellsCliquesAreWholeAndApart(Subject subject) {
        int[] groups = subject.groups(Graphs.barbell().graph(), 3);
        assertThat(Arrays.copyOfRange(groups, 0, 10)).containsOnly(groups[0]);
        assertThat(Arrays.copyOfRange(groups, 20, 30)).containsOnly(groups[29]).doesNotContain(groups[0]);
    }

    /** The generated features are noise, and would be part of each vector. */
    static Stream<Subject> ofLinksAlone() {
        return Subject.ofCommunities().filter(subject -> !subject.has(Trait.KEEPS_FEATURES));
    }

    @ParameterizedTest
    @MethodSource("ofLinksAlone")
    void plantedBlocksAreFound(Subject subject) {
        assumeLearnsFromLinks(subject);
        Labelled planted = Graphs.planted(4, 250, 0.05, 0.002, 1);
        assertThat(Scores.nmi(subject.groups(planted.graph(), 4), planted.classes()))
                .isGreaterThan(0.9);
    }

    static Stream<Subject> getEmbedders() {
        return Subject.ofCommunities().filter(Subject::embeds);
    }

    /** The classifier standardizes columns, which cosines and k-means do not. */
    @ParameterizedTest
    @MethodSource("getEmbedders")
    void cliquesAreClassifiedOnAGraphWithFewerNodesThanDimensions(Subject subject) {
        for (Labelled cliques : List.of(Graphs.createCliqueChain(4, 8), Graphs.createCliqueChain(8, 12))) {
            float[][] rows = subject.rows(cliques.graph(), subject.defaults());
            assertThat(Scores.measureNeighborAccuracy(rows, cliques.classes())).isGreaterThan(0.95);
            assertThat(Scores.measureMicroF1(rows, cliques.classes())).isGreaterThan(0.95);
        }
    }

    static Stream<Subject> getWalkEmbedders() {
        return getEmbedders()
                .filter(subject -> subject.declaration().mechanism().equals("walks"));
    }

    @ParameterizedTest
    @MethodSource("getWalkEmbedders")
    void groupsAreFoundWhenEveryPathHasOneArc(Subject subject) {
        Labelled groups = Graphs.createDirectedBicliques(20, 5, 5);
        assertThat(Scores.measureNeighborAccuracy(subject.rows(groups.graph(), subject.defaults()), groups.classes()))
                .isGreaterThan(0.95);
    }

    static Stream<Subject> weighted() {
        return Subject.ofCommunities().filter(subject -> subject.has(Trait.WEIGHTS));
    }

    @ParameterizedTest
    @MethodSource("weighted")
    void blocksThatOnlyWeightsRevealAreFound(Subject subject) {
        Labelled planted = Graphs.planted(4, 50, 0.3, 0.3, 1);
        TestGraph graph = planted.graph().weighted(edge -> edge.source() % 4 == edge.target() % 4 ? 50 : 1);
        assertThat(Scores.nmi(subject.groups(graph, 4), planted.classes())).isGreaterThan(0.9);
    }

    /** A classifier learns which features go with a class, and these features are noise. Links only average them. */
    private static void assumeLearnsFromLinks(Subject subject) {
        assumeThat(subject.has(Trait.NEEDS_CLASSES)).isFalse();
    }

    /** A node's companions are its nearest vector, or the others in its group. */
    private static void assertCompanionsShareTheClass(Subject subject, Labelled labelled) {
        int[] classes = labelled.classes();
        Object result = subject.run(labelled.graph(), subject.configureFor((int)
                Arrays.stream(classes).distinct().count()));
        IntUnaryOperator companion = result instanceof Assignment assignment
                ? node -> Groups.of(assignment.groups(), assignment.count())
                        .membersOf(assignment.groups()[node])[0]
                : node -> Scores.nearest(((Embedding) result).rows(), node);
        assertThat(IntStream.range(0, classes.length)
                        .map(node -> classes[companion.applyAsInt(node)])
                        .toArray())
                .isEqualTo(classes);
    }
}
