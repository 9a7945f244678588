package dev.kith.embed.diffusion;

import static dev.kith.embed.diffusion.Training.SAMPLE_SIZES;
import static dev.kith.method.CommonKeys.DIMENSION;
import static dev.kith.method.CommonKeys.LABEL_PROPERTY;
import static dev.kith.testing.Gradients.assertMatchFiniteDifferences;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.embed.diffusion.Neighbourhoods.Sample;
import dev.kith.embed.diffusion.Training.Objective;
import dev.kith.graph.Categories;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.method.Embedder;
import dev.kith.model.Model;
import dev.kith.nn.Signal;
import dev.kith.nn.SparseSignal;
import dev.kith.nn.Tensor;
import dev.kith.runtime.Job;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** GCN and GraphSAGE. Only nodes of even number show their class, and only the others are scored. */
class GraphNetworksTest {
    private static final Config LABELLED = Config.DEFAULTS.with(LABEL_PROPERTY, "class");
    private static final Config SMALL = LABELLED.with(DIMENSION, 16);
    private static final Config TINY = LABELLED.with(DIMENSION, 5).with(SAMPLE_SIZES, List.of(4, 3));
    private static final TestGraph KARATE =
            Graphs.karate().beside(TestGraph.of(2, 0, 0)).withRandomWeights(1);

    private record Data(TestGraph graph, float[][] features, int[] classes) {
        Data with(float[][] others) {
            return new Data(graph, others, classes);
        }

        TestInput input(Model model, Job job) {
            List<String> names = IntStream.range(0, features[0].length)
                    .mapToObj(k -> "x" + k)
                    .toList();
            int[] known = IntStream.range(0, classes.length)
                    .map(node -> node % 2 == 0 ? classes[node] : -1)
                    .toArray();
            return TestInput.of(graph.build(job), new Features(names, features), model)
                    .with("class", known);
        }

        float[][] embed(Embedder method, Config config, Model model) {
            return Jobs.run(job -> method.run(input(model, job), config, job)).rows();
        }

        double accuracy(Embedder method, Config config) {
            float[][] rows = embed(method, config, Model.blank());
            return accuracy(rows, centroids(rows));
        }

        float[][] centroids(float[][] rows) {
            float[][] sums = new float[Arrays.stream(classes).max().orElseThrow() + 1][rows[0].length];
            for (int node = 0; node < rows.length; node += 2) {
                Vectors.addScaled(sums[classes[node]], 1, rows[node]);
            }
            Arrays.stream(sums).forEach(Vectors::normalize);
            return sums;
        }

        double accuracy(float[][] rows, float[][] centroids) {
            float[][] scores = Matrices.floats(
                    Matrices.of(rows).mult(Matrices.of(centroids).transpose()));
            return IntStream.range(0, rows.length)
                    .filter(node -> node % 2 == 1)
                    .map(node -> Vectors.argMax(scores[node]) == classes[node] ? 1 : 0)
                    .average()
                    .orElseThrow();
        }
    }

    static Stream<Arguments> networks() {
        return Stream.of(
                Arguments.of(new Gcn(), SMALL),
                Arguments.of(new GraphSage(), SMALL),
                Arguments.of(new GraphSage(), SMALL.with(GraphSage.AGGREGATOR, "pool")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void gradientsMatchFiniteDifferences(boolean sparse) {
        Jobs.perform(job -> {
            Graph graph = KARATE.build(job);
            float[][] rows = Matrices.random(graph.nodeCount(), 3, 1);
            Signal features = sparse ? new SparseSignal(SparseRows.of(rows, job)) : Tensor.constant(rows);
            int[] known =
                    IntStream.range(0, rows.length).map(node -> node % 4 - 1).toArray();
            Categories classes = new Categories(known, List.of("a", "b", "c"));
            SparseRows convolution = Propagation.convolution(
                            graph, 1 / graph.weightUnit().toWeight(1), job)
                    .entries(job);
            SparseRows means = Propagation.walk(graph, 1, job).entries(job);
            for (Objective objective : List.of(
                    Gcn.objective(features, convolution, classes, TINY, job),
                    Gcn.objective(features, convolution, classes, TINY.with(SAMPLE_SIZES, List.of(4, 3, 2)), job),
                    GraphSage.objective(features, graph, means, TINY, job),
                    GraphSage.objective(features, graph, means, TINY.with(GraphSage.AGGREGATOR, "pool"), job))) {
                assertMatchFiniteDifferences((weights, tape) -> objective.loss(0, weights, tape), job);
            }
        });
    }

    @Test
    void gcnIsItsFormula() {
        Model model = Model.blank();
        float[][] rows = karate().embed(new Gcn(), SMALL, model);
        SimpleMatrix looped = new SimpleMatrix(KARATE.matrix())
                .divide(KARATE.computeMedianWeight())
                .plus(SimpleMatrix.identity(rows.length));
        SimpleMatrix convolution = looped.elementOp((int u, int v, double value) -> value
                / Math.sqrt(looped.getRow(u).elementSum() * looped.getRow(v).elementSum()));
        SimpleMatrix hidden = relu(biased(convolution.mult(scaled(karate())).mult(part(model, "weights0")), model, 0));
        Matrices.assertClose(rows, convolution.mult(hidden), 1e-4);
    }

    @Test
    void graphSageIsItsFormula() {
        Model model = Model.blank();
        float[][] rows = karate().embed(new GraphSage(), SMALL, model);
        SimpleMatrix means = Matrices.stochastic(new SimpleMatrix(KARATE.matrix()));
        means.set(rows.length - 1, rows.length - 1, 1);
        SimpleMatrix vectors = scaled(karate());
        for (int layer = 0; layer < 2; layer++) {
            SimpleMatrix input = layer == 0 ? vectors : relu(vectors);
            SimpleMatrix around = means.mult(input).mult(part(model, "neighbours" + layer));
            vectors = biased(input.mult(part(model, "own" + layer)).plus(around), model, layer);
        }
        Matrices.assertClose(rows, Matrices.unitRows(vectors), 1e-4);
    }

    @Test
    void sampledRowsHaveTheTrueOnesAsTheirMean() {
        int rounds = 4000;
        int[] all = IntStream.range(0, KARATE.nodeCount()).toArray();
        float[][] mean = new float[all.length][all.length];
        Jobs.perform(job -> {
            SparseRows means = Propagation.walk(KARATE.build(job), 1, job).entries(job);
            Neighbourhoods neighbourhoods = new Neighbourhoods(means, List.of(3), job);
            for (int round = 0; round < rounds; round++) {
                Sample sample = neighbourhoods.around(all, round);
                SparseRows mix = sample.mixes().get(0);
                for (int node : all) {
                    for (int at = mix.offsets()[node]; at < mix.offsets()[node + 1]; at++) {
                        mean[node][sample.nodes()[mix.columns()[at]]] += mix.values()[at] / rounds;
                    }
                }
            }
        });
        SimpleMatrix expected = Matrices.stochastic(new SimpleMatrix(KARATE.matrix()));
        expected.set(all.length - 1, all.length - 1, 1);
        // An entry takes one of two values that lie a third apart; this is five standard deviations of their mean.
        Matrices.assertClose(mean, expected, 5.0 / 6 / Math.sqrt(rounds));
    }

    @ParameterizedTest
    @MethodSource("networks")
    void aModelSortsTheNodesOfAnotherGraphIntoTheSamePlaces(Embedder method, Config config) {
        Model model = Model.blank();
        float[][] centroids = blocks(1).centroids(blocks(1).embed(method, config, model));
        Data unseen = blocks(2);
        assertThat(unseen.accuracy(unseen.features, unseen.centroids(unseen.features)))
                .isLessThan(0.7);
        assertThat(unseen.accuracy(unseen.embed(method, config, Model.read(model.text())), centroids))
                .isGreaterThan(0.9);
    }

    @ParameterizedTest
    @MethodSource("networks")
    void unitsOffsetsOutliersAndConstantsDoNoHarm(Embedder method, Config config) {
        float[][] features = blocks(1).features;
        for (float[] row : features) {
            row[0] *= 1e-20f;
            row[1] += 2000;
            row[3] *= 1e30f;
            row[4] = (float) Math.exp(3 * row[4]);
            row[5] = 1e9f;
        }
        features[7][2] = -Float.MAX_VALUE;
        assertThat(blocks(1).with(features).accuracy(method, config)).isGreaterThan(0.9);
    }

    @Test
    void aFeatureThatTheSampleMissesStillCounts() {
        float[][] features = new float[20_000][8];
        IntStream.range(0, 8).forEach(k -> features[k][k] = 1e6f * (k + 1));
        SimpleMatrix scaled = scaled(new Data(Graphs.cycle(features.length), features, new int[features.length]));
        Matrices.assertClose(scaled.rows(0, 8), SimpleMatrix.identity(8).scale(Math.sqrt(20_000 / 8.0)), 1e-3);
    }

    @Test
    void inputWithNothingToLearnFromIsNamed() {
        Data karate = karate();
        assertThatThrownBy(() -> karate.with(new float[36][2]).embed(new GraphSage(), SMALL, Model.blank()))
                .hasMessageContaining("same values on every node");
        Data ids = new Data(
                Graphs.cycle(3000),
                Matrices.random(3000, 1, 1),
                IntStream.range(0, 3000).toArray());
        assertThatThrownBy(() -> ids.embed(new Gcn(), SMALL, Model.blank())).hasMessageContaining("2 to 1000 classes");
        Jobs.perform(job -> {
            new Gcn().run(new Data(KARATE, karate.features, new int[36]).input(Model.blank(), job), SMALL, job);
            assertThat(job.warnings()).singleElement().asString().contains("of one class");
        });
        assertThatThrownBy(() -> new Gcn().validate(SMALL.with(SAMPLE_SIZES, 5)))
                .hasMessageContaining("two layers");
        assertThatThrownBy(() -> new GraphSage().validate(SMALL.with(SAMPLE_SIZES, List.of())))
                .hasMessageContaining("empty");
    }

    @Test
    void gcnWarnsExactlyWhenFeaturesSayNothingOfTheClasses() {
        int[] unrelated = new Random(1).ints(3000, 0, 3).toArray();
        Data noise = new Data(Graphs.cycle(3000), Matrices.random(3000, 2, 2), unrelated);
        Jobs.perform(job -> {
            new Gcn().run(blocks(1).input(Model.blank(), job), SMALL, job);
            assertThat(job.warnings()).isEmpty();
            new Gcn().run(noise.input(Model.blank(), job), SMALL, job);
            assertThat(job.warnings()).singleElement().asString().contains("hardly better than a guess");
        });
    }

    @Test
    void gcnClassifiesCorasHiddenHalf() {
        assertThat(cora().accuracy(new Gcn(), LABELLED)).isGreaterThan(0.82);
    }

    @Test
    void graphSageFindsCorasTopicsWithoutSeeingAny() {
        assertThat(cora().accuracy(new GraphSage(), Config.DEFAULTS)).isGreaterThan(0.77);
    }

    private static Data cora() {
        List<String[]> nodes = PublicData.rows("cora/nodes.csv");
        float[][] words = new float[nodes.size()][1433];
        for (int node = 0; node < words.length; node++) {
            for (String word : nodes.get(node)[2].split(";", -1)) {
                words[node][Integer.parseInt(word)] = 1;
            }
        }
        int[] topics = nodes.stream().mapToInt(row -> Integer.parseInt(row[1])).toArray();
        return new Data(PublicData.graph("cora"), words, topics);
    }

    /** Three blocks, each with a faint mark in one of six noisy features. */
    private static Data blocks(long seed) {
        Labelled planted = Graphs.planted(3, 100, 0.12, 0.004, seed);
        Random random = new Random(seed);
        float[][] features = new float[300][6];
        for (int node = 0; node < features.length; node++) {
            for (int k = 0; k < 6; k++) {
                features[node][k] = (float) random.nextGaussian() + (k == planted.classes()[node] ? 1 : 0);
            }
        }
        return new Data(planted.graph(), features, planted.classes());
    }

    private static Data karate() {
        return new Data(
                KARATE,
                Matrices.random(36, 4, 1),
                IntStream.range(0, 36).map(node -> node / 18).toArray());
    }

    private static SimpleMatrix scaled(Data data) {
        return Matrices.of(((Tensor) Jobs.run(job -> NetworkInput.of(data.input(Model.blank(), job), job))).values());
    }

    private static SimpleMatrix part(Model model, String name) {
        return Matrices.of(Model.read(model.text()).rows(name, 100, Model.ANY, () -> new float[0][]));
    }

    private static SimpleMatrix biased(SimpleMatrix matrix, Model model, int layer) {
        return matrix.plus(SimpleMatrix.ones(matrix.getNumRows(), 1).mult(part(model, "bias" + layer)));
    }

    private static SimpleMatrix relu(SimpleMatrix matrix) {
        return matrix.elementOp((int row, int k, double value) -> Math.max(0, value));
    }
}
