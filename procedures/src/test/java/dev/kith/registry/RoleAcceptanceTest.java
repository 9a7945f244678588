package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Groups;
import dev.kith.linalg.Vectors;
import dev.kith.method.Trait;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Scores;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Role methods see the structure around a node, and not where the node lies. */
class RoleAcceptanceTest {
    static Stream<Subject> exact() {
        return Subject.ofRoles().filter(subject -> subject.has(Trait.ORDER_INDEPENDENT));
    }

    static Stream<Subject> embedders() {
        return Subject.ofRoles().filter(Subject::embeds);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void aNodeAndItsCopyAreEqual(Subject subject) {
        int[] copy = Seeds.permutation(1, 34);
        float[][] rows =
                subject.rows(Graphs.karate().beside(Graphs.karate().renumbered(copy)), subject.configureFor(4));
        for (int node = 0; node < 34; node++) {
            assertArrayEquals(rows[node], rows[34 + copy[node]], 1e-6f);
        }
        assertThat(Scores.distinct(rows)).isGreaterThanOrEqualTo(4);
    }

    @ParameterizedTest
    @MethodSource("embedders")
    void automorphicNodesGetEqualVectors(Subject subject) {
        assertNoClassIsSplit(subject, new Labelled(Graphs.clique(3).beside(Graphs.clique(3)), new int[6]), 1);
        assertNoClassIsSplit(subject, Graphs.barbell(), 7);
        assertNoClassIsSplit(subject, Graphs.houses(10), 5);
        int[] copy = Seeds.permutation(1, 34);
        int[] originals = new int[68];
        for (int node = 0; node < 34; node++) {
            originals[node] = node;
            originals[34 + copy[node]] = node;
        }
        assertNoClassIsSplit(
                subject, new Labelled(Graphs.karate().beside(Graphs.karate().renumbered(copy)), originals), 34);
    }

    @ParameterizedTest
    @MethodSource("embedders")
    void aNodeIsMuchNearerToItsCopyThanToOthers(Subject subject) {
        float[][] rows = subject.rows(Graphs.karate().beside(Graphs.karate()), subject.configureFor(4));
        double toCopy = 0;
        double toAny = 0;
        for (int node = 0; node < 34; node++) {
            toCopy += Vectors.squaredDistance(rows[node], rows[34 + node]);
            for (int other = 34; other < 68; other++) {
                toAny += Vectors.squaredDistance(rows[node], rows[other]) / 34;
            }
        }
        assertThat(toCopy).isLessThan(toAny / 4);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void theBarbellsClassesStayWhole(Subject subject) {
        float[][] rows = assertNoClassIsSplit(subject, Graphs.barbell(), 7);
        assertThat(rows[0]).as("a clique node against a path node").isNotEqualTo(rows[14]);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void theHousesGiveExactlyTheirFiveClasses(Subject subject) {
        assertThat(Scores.distinct(assertNoClassIsSplit(subject, Graphs.houses(10), 5)))
                .isEqualTo(5);
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#ofRoles")
    void centresAndLeavesOfUnseenStarsAreRecognized(Subject subject) {
        Labelled stars = Graphs.stars(20, 30);
        int[] star = stars.classes();
        IntPredicate isCentre = node -> node == 0 || star[node] != star[node - 1];
        float[][] rows = subject.rows(stars.graph(), subject.configureFor(2));
        int[] seen = IntStream.range(0, star.length)
                .filter(node -> star[node] % 2 == 0)
                .toArray();
        IntStream.range(0, star.length).filter(node -> star[node] % 2 == 1).forEach(node -> {
            int nearest = Arrays.stream(seen)
                    .boxed()
                    .min(Comparator.comparingDouble(other -> Vectors.squaredDistance(rows[node], rows[other])))
                    .orElseThrow();
            assertThat(isCentre.test(nearest)).as("node %d is a centre", node).isEqualTo(isCentre.test(node));
        });
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#ofRoles")
    void plantedBlocksOfLikeStructureAreNotSeen(Subject subject) {
        assumeThat(subject.has(Trait.POSITIONAL)).isFalse();
        Labelled planted = Graphs.planted(4, 250, 0.05, 0.002, 1);
        assertThat(Scores.nmi(subject.groups(planted.graph(), 4), planted.classes()))
                .isLessThan(0.05);
    }

    private static float[][] assertNoClassIsSplit(Subject subject, Labelled labelled, int classCount) {
        float[][] rows = subject.rows(labelled.graph(), subject.configureFor(classCount));
        Groups classes = Groups.of(labelled.classes(), classCount);
        for (int node = 0; node < rows.length; node++) {
            assertArrayEquals(rows[classes.membersOf(labelled.classes()[node])[0]], rows[node], 1e-6f);
        }
        return rows;
    }
}
