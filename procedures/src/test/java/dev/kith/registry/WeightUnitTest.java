package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Graph;
import dev.kith.graph.Restriction;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.method.Trait;
import dev.kith.model.Model;
import dev.kith.subgraph.Subgraphs;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Multiplying all relationship weights by one factor changes the result of no method, at its default settings. */
class WeightUnitTest {
    private static final TestGraph KARATE = Graphs.karate();
    private static final TestGraph HOUSES = Graphs.houses(2).graph();
    private static final Path RELEASED_MODELS =
            Path.of(System.getProperty("kith.root", ".."), "procedures/src/test/resources/stored-weighted-models");

    static Stream<Subject> getWeightedSubjects() {
        return Families.ALL.stream()
                .flatMap(family -> family.methods().stream().map(method -> new Subject(family.job(), method)))
                .filter(subject -> subject.has(Trait.WEIGHTS))
                .filter(subject -> subject.declaration().name().matches(System.getProperty("kith.methods", ".*")));
    }

    static Stream<Subject> getTransferringSubjects() {
        return getWeightedSubjects().filter(subject -> subject.has(Trait.TRANSFERS));
    }

    static Stream<Subject> getSubjectsWithReleasedModels() {
        return getTransferringSubjects().filter(subject -> Files.exists(getModelFile(subject)));
    }

    @ParameterizedTest
    @MethodSource("getWeightedSubjects")
    void scalingWeightsChangesNoBitOfTheResult(Subject subject) {
        Random random = new Random(1);
        assertUnitInvariant(subject, KARATE.weighted(edge -> 1), 0.5, 0.001);
        // Small integers have equal sums, which rounding must not turn into differences.
        assertUnitInvariant(subject, KARATE.weighted(edge -> 1 + random.nextInt(3)), 0.001, 1000);
        assertUnitInvariant(subject, KARATE.asDirected().weighted(edge -> Math.exp(random.nextGaussian())), 1 / 3.0);
    }

    /** A restricted graph keeps the unit of the whole graph, which an edge outside the restriction can determine. */
    @ParameterizedTest
    @MethodSource("getWeightedSubjects")
    void resultDoesNotDependOnTheStorageUnit(Subject subject) {
        TestGraph graph = KARATE.weighted(edge -> 1 + (edge.source() + edge.target()) % 3);
        Graph whole = Jobs.run(graph.beside(TestGraph.of(2, 0, 1).weighted(edge -> 1 / 1024.0))::build);
        int[] members = IntStream.range(0, graph.nodeCount()).toArray();
        Graph restricted = Jobs.run(job -> Restriction.of(whole, members, (source, arc) -> true, job));

        assertRowsClose(computeRows(subject, graph, Jobs.run(graph::build)), computeRows(subject, graph, restricted));
    }

    @ParameterizedTest
    @MethodSource("getTransferringSubjects")
    void scalingTrainingAndTargetWeightsAlikeChangesNoResult(Subject subject) {
        TestGraph training = KARATE.withRandomWeights(1);
        TestGraph target = HOUSES.withRandomWeights(2);

        assertRowsClose(
                subject.apply(subject.train(training), target),
                subject.apply(subject.train(scaleWeights(training, 0.001)), scaleWeights(target, 0.001)));
    }

    @ParameterizedTest
    @MethodSource("getTransferringSubjects")
    void modelKeepsItsScaleWhenAnotherComponentHasOtherWeights(Subject subject) {
        String model = subject.train(KARATE.withRandomWeights(1));
        TestGraph target = HOUSES.withRandomWeights(2);
        float[][] expected = subject.apply(model, target);

        float[][] actual = subject.apply(model, target.beside(KARATE.weighted(edge -> 100.01)));

        assertRowsClose(expected, Arrays.copyOf(actual, expected.length));
    }

    /** A file holds a model without a weight scale, then the rows that it gave when released. Never rewrite one. */
    @ParameterizedTest
    @MethodSource("getSubjectsWithReleasedModels")
    void releasedModelOfAWeightedGraphGivesItsStoredResult(Subject subject) throws IOException {
        List<String> lines = Files.readAllLines(getModelFile(subject));
        float[][] expected =
                lines.stream().skip(1).map(WeightUnitTest::parseRow).toArray(float[][]::new);

        assertRowsClose(expected, subject.apply(lines.getFirst(), scaleWeights(HOUSES.withRandomWeights(2), 0.3)));
    }

    private static Path getModelFile(Subject subject) {
        return RELEASED_MODELS.resolve(
                "v1-" + subject.job() + "-" + subject.declaration().name() + ".txt");
    }

    private static float[] parseRow(String line) {
        String[] values = line.split(" ", -1);
        float[] row = new float[values.length];
        for (int column = 0; column < row.length; column++) {
            row[column] = Float.parseFloat(values[column]);
        }
        return row;
    }

    private static void assertUnitInvariant(Subject subject, TestGraph graph, double... factors) {
        float[][] expected = computeRows(subject, graph, Jobs.run(graph::build));
        for (double factor : factors) {
            assertArrayEquals(
                    expected,
                    computeRows(subject, graph, Jobs.run(scaleWeights(graph, factor)::build)),
                    "factor " + factor);
        }
    }

    private static void assertRowsClose(float[][] expected, float[][] actual) {
        assertThat(actual.length).isEqualTo(expected.length);
        for (int row = 0; row < expected.length; row++) {
            assertArrayEquals(expected[row], actual[row], 1e-3f, "row " + row);
        }
    }

    private static TestGraph scaleWeights(TestGraph graph, double factor) {
        return graph.weighted(edge -> factor * edge.weight());
    }

    /** Runs the method on {@code graph}, with the features and classes that the subject generates for {@code template}. */
    private static float[][] computeRows(Subject subject, TestGraph template, Graph graph) {
        TestInput generated = (TestInput) Jobs.run(job -> subject.input(template, job));
        TestInput untimed = TestInput.of(graph, generated.features(), Model.blank());
        TestInput input = new TestInput(
                        graph,
                        generated.features(),
                        Model.blank(),
                        generated.labels(),
                        (generated.hasTimes() ? untimed.timed() : untimed).relationships(),
                        generated.properties())
                .with(
                        "group",
                        IntStream.range(0, graph.nodeCount())
                                .map(node -> node / 12)
                                .toArray());
        Config config = subject.set(subject.defaults(), Subgraphs.PROPERTY.name(), "group");
        Object result = Jobs.run(job -> subject.method().run(input, config, job));
        return switch (result) {
            case Embedding embedding -> embedding.rows();
            case Assignment assignment when assignment.memberships() != null -> assignment.memberships();
            case Assignment assignment ->
                Arrays.stream(assignment.groups())
                        .mapToObj(group -> new float[] {group})
                        .toArray(float[][]::new);
            default -> (float[][]) result;
        };
    }
}
