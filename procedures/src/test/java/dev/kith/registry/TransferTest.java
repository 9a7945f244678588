package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.linalg.Vectors;
import dev.kith.method.Trait;
import dev.kith.model.Damage;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.TestGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The models of every method that transfers. */
class TransferTest {
    /** A damaged part is noticed as such, by the check of the stored parameter that it holds, or by its effect. */
    private static final Pattern DAMAGE_REFUSALS = Pattern.compile("^(The model is (damaged|for a graph that is)"
            + "|\\w+ must be .+, but is|\\w+ is empty|.*(maxFeatures is|sampleSizes needs)|maxResemblance needs|minLearningRate |operators must"
            + "|\\w+ overflowed|gcn could embed no node)");

    private static final TestGraph KARATE = Graphs.karate();
    private static final TestGraph HOUSES = Graphs.houses(2).graph();
    private static final Path STORED =
            Path.of(System.getProperty("kith.root", ".."), "procedures/src/test/resources/stored-models");

    static Stream<Subject> transferring() {
        return Subject.all().filter(subject -> subject.has(Trait.TRANSFERS));
    }

    @ParameterizedTest
    @MethodSource("transferring")
    void onItsOwnGraphAModelGivesWhatTrainingGave(Subject subject) {
        for (TestGraph graph :
                List.of(KARATE, Graphs.messy(300, 900, 1).asDirected().withRandomWeights(1))) {
            assertArrayEquals(subject.rows(graph, subject.cheap()), subject.apply(subject.train(graph), graph));
        }
    }

    @ParameterizedTest
    @MethodSource("transferring")
    void aCopyOfTheGraphBesideItChangesNothing(Subject subject) {
        assumeThat(subject.declaration().kind()).hasToString("ROLE");
        String model = subject.train(KARATE);
        float[][] alone = subject.apply(model, HOUSES);
        float[][] twice = subject.apply(model, HOUSES.beside(HOUSES));
        for (int node = 0; node < twice.length; node++) {
            assertArrayEquals(alone[node % alone.length], twice[node], 1e-4f);
        }
    }

    @ParameterizedTest
    @MethodSource("transferring")
    void aModelCopesWithStructureThatItHasNeverSeen(Subject subject) {
        String model = subject.train(HOUSES);
        for (TestGraph graph : List.of(Graphs.star(3000), Graphs.clique(30), Graphs.messy(200, 300, 1))) {
            assertFinite(subject.apply(model, graph));
        }
    }

    @ParameterizedTest
    @MethodSource("transferring")
    void anotherKindOfGraphIsRefusedWhereItMatters(Subject subject) {
        assumeThat(subject.has(Trait.DIRECTION)).isTrue();
        assertThatThrownBy(() -> subject.apply(subject.train(KARATE), KARATE.asDirected()))
                .hasMessageContainingAll("'undirected'", "orientation");
    }

    @ParameterizedTest
    @MethodSource("transferring")
    void aSpoiledModelGivesFiniteValuesOrARefusal(Subject subject) {
        String model = subject.train(KARATE);
        Stream<String> byBytes = LongStream.range(0, 100).mapToObj(seed -> Damage.to(model, seed));
        Stream.concat(Damage.toEachPart(model).stream(), byBytes).forEach(spoiled -> {
            try {
                assertFinite(subject.apply(spoiled, HOUSES));
            } catch (KithException refusal) {
                assertThat(refusal.getMessage()).containsPattern(DAMAGE_REFUSALS);
            }
        });
    }

    /**
     * A file holds a model, then its result on two houses. Users hold such models too, so a file is never rewritten;
     * {@code -Dkith.regenerate} only adds that of a new method.
     */
    @ParameterizedTest
    @MethodSource("transferring")
    void aStoredModelStillGivesItsStoredResult(Subject subject) throws IOException {
        Path file = STORED.resolve(
                "v1-" + subject.job() + "-" + subject.declaration().name() + ".txt");
        if (System.getProperty("kith.regenerate") != null && !Files.exists(file)) {
            String model = subject.train(KARATE);
            Files.write(
                    file,
                    Stream.concat(
                                    Stream.of(model),
                                    Arrays.stream(subject.apply(model, HOUSES)).map(Arrays::toString))
                            .toList());
        }
        List<String> lines = Files.readAllLines(file);
        float[][] rows = subject.apply(lines.get(0), HOUSES);
        assertThat(lines).hasSize(1 + rows.length);
        for (int node = 0; node < rows.length; node++) {
            String[] stored = lines.get(1 + node).replaceAll("[\\[\\]]", "").split(", ", -1);
            float[] expected = new float[stored.length];
            for (int k = 0; k < stored.length; k++) {
                expected[k] = Float.parseFloat(stored[k]);
            }
            assertArrayEquals(expected, rows[node], 1e-3f);
        }
    }

    private static void assertFinite(float[][] rows) {
        assertThat(Arrays.stream(rows).filter(Objects::nonNull))
                .isNotEmpty()
                .allMatch(row -> Double.isFinite(Vectors.length(row)));
    }
}
