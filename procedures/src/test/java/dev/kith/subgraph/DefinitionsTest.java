package dev.kith.subgraph;

import static dev.kith.testing.Gradients.assertMatchFiniteDifferences;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.embed.diffusion.Training;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.nn.Weights;
import dev.kith.role.RolX;
import dev.kith.runtime.Job;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each method against what its paper defines. */
class DefinitionsTest {
    @Test
    void twoPointsShareAGridCellWithTheProbabilityOfTheLaplacianKernel() {
        float[][] points = {{0.1f, -0.3f, 0.5f}, {0.2f, -0.35f, 0.5f}};
        int trials = 4000;
        int[] shared = new int[3];
        for (int seed = 0; seed < trials / Rgm.GRIDS_PER_LEVEL; seed++) {
            long[][] cells = Jobs.run(1, seed, job -> Rgm.cells(points, shared.length, job));
            for (int grid = 0; grid < cells.length; grid++) {
                shared[grid / Rgm.GRIDS_PER_LEVEL] += cells[grid][0] == cells[grid][1] ? 1 : 0;
            }
        }
        for (int level = 0; level < shared.length; level++) {
            // Four standard deviations.
            assertThat((double) shared[level] / trials).isCloseTo(Math.exp(-(2 << level) * 0.15), within(0.032));
        }
    }

    @Test
    void rgmCountsEachNodeOnceInEachLevelAndRound() {
        TestGraph rings = Graphs.cycle(12).beside(Graphs.cycle(6));
        double meanProduct = LongStream.range(0, 20)
                .mapToObj(seed -> rings.run(new Rgm(), Config.DEFAULTS, 1, seed))
                .mapToDouble(rows -> Vectors.dot(rows[0], rows[1]))
                .average()
                .orElseThrow();
        double ofOneNode = 3 * (1 + 1 / 2.0 + 1 / 4.0 + 1 / 8.0 + 1 / 16.0);
        // Four standard deviations of hashing into 1,024 columns, which is √(2/1024) for each seed.
        assertThat(meanProduct / (12 * 6 * ofOneNode)).isCloseTo(1, within(0.04));
    }

    @Test
    void rgmSeesTheLikenessOfStarsThatShareNoNeighbourhood() {
        TestGraph graph = Graphs.star(9).beside(Graphs.star(8)).beside(Graphs.cycle(8));
        for (int seed = 0; seed < 10; seed++) {
            assertThat(Scores.nearest(graph.run(new Rgm(), Config.DEFAULTS, 1, seed), 0))
                    .isEqualTo(1);
        }
    }

    @Test
    void orbitsGivesAHistogramForEachOrbit() {
        float[] star = Graphs.star(4).run(new OrbitDistribution(), Config.DEFAULTS.with(OrbitDistribution.BINS, 4))[0];
        // Degrees 1 and 4; the end of 3 paths, or of none; the middle of none, or of 6; no triangles.
        assertThat(star).hasSize(60).startsWith(0, 0.8f, 0, 0.2f, 0.2f, 0, 0.8f, 0, 0.8f, 0, 0, 0.2f, 1, 0, 0, 0);
    }

    @Test
    void rolesGivesTheMeanMembershipsAndTheShareOfIsolatedNodes() {
        TestGraph graph = Graphs.karate().beside(TestGraph.of(1));
        float[][] memberships = graph.run(new RolX(), Config.DEFAULTS).memberships();
        float[][] rows = graph.run(new RoleDistribution(), Config.DEFAULTS);
        float[] mean = new float[memberships[0].length];
        IntStream.range(0, 34).forEach(node -> Vectors.addScaled(mean, 1f / 34, memberships[node]));
        assertThat(rows[0]).containsExactly(Arrays.copyOf(mean, mean.length + 1), within(1e-6f));
        assertThat(rows[1]).endsWith(1).containsOnlyOnce(1);
    }

    @Test
    void sub2vecPutsCliquesApartFromStars() {
        TestGraph graph = TestGraph.of(0);
        for (int size = 15; size >= 12; size--) {
            graph = graph.beside(Graphs.clique(size)).beside(Graphs.star(size - 1));
        }
        float[][] rows = graph.run(new Sub2Vec(), Config.DEFAULTS);
        assertThat(IntStream.range(0, 8)).allMatch(subgraph -> Scores.nearest(rows, subgraph) % 2 == subgraph % 2);
    }

    @Test
    void aReceptiveFieldHoldsTheNearestNodesByDistanceAndRank() {
        Jobs.perform(job -> {
            RankedSubgraphs ranked =
                    RankedSubgraphs.of(subgraphs(Graphs.karate(), Features.none(34), job), Config.DEFAULTS, job);
            Graph graph = ranked.graph();
            assertThat(IntStream.range(0, 34).map(graph::degree).boxed().toList())
                    .isSortedAccordingTo(Comparator.reverseOrder());
            int[][] fields = new ReceptiveFields(ranked, 35, 7).of(new int[] {0}, job);
            assertThat(fields[34]).isEmpty();
            for (int root = 0; root < 34; root++) {
                int[] distances = distances(graph, root);
                assertThat(Arrays.stream(fields[root]).boxed().toList())
                        .isEqualTo(IntStream.range(0, 34)
                                .boxed()
                                .sorted(Comparator.comparingInt(node -> distances[node]))
                                .limit(7)
                                .toList());
            }
        });
    }

    @Test
    void patchySanHasTheRightGradient() {
        Jobs.perform(job -> {
            TestGraph graph = TestGraph.of(6, 0, 1, 1, 2, 3, 4, 4, 5);
            Subgraphs subgraphs =
                    subgraphs(graph, new Features(List.of("x"), new float[][] {{-3}, {2}, {0}, {3}, {-2}, {-1}}), job);
            Config config = Config.DEFAULTS
                    .with(PatchySan.DIMENSION, 16)
                    .with(PatchySan.FIELD_COUNT, 4)
                    .with(PatchySan.FIELD_SIZE, 3);
            PatchySan.Task task = new PatchySan.Task(new int[] {0, 1}, 3, 2, (subgraph, random) -> random.nextInt(3));
            Training.Objective objective =
                    PatchySan.objective(PatchySan.Network.of(subgraphs, config, job), task, 2, job);
            assertMatchFiniteDifferences((weights, tape) -> objective.loss(0, weights, tape), job);
        });
    }

    @Test
    void theAutoencoderHasTheRightGradient() {
        int[][] sequences = {{0, 1, 2}, {2, 2, 1}};
        Jobs.perform(job -> assertMatchFiniteDifferences(
                (weights, tape) -> new SequenceAutoencoder.Network(3, 3).loss(sequences, weights, tape), 0.02f, job));
    }

    @Test
    void theAutoencoderMemorizesTenSequences() {
        Random random = new Random(1);
        int[][] sequences =
                Stream.generate(() -> random.ints(5, 0, 4).toArray()).limit(10).toArray(int[][]::new);
        SequenceAutoencoder.Network network = new SequenceAutoencoder.Network(4, 32);
        double loss = Jobs.run(job -> SequenceAutoencoder.TRAINING.minimize(
                (step, weights, tape) -> network.loss(sequences, weights, tape),
                new Weights(1, job),
                Config.DEFAULTS,
                job));
        // A decoder that ignored the encoder could not get below ln 10.
        assertThat(loss).isLessThan(0.1);
    }

    private static Subgraphs subgraphs(TestGraph graph, Features features, Job job) {
        return Subgraphs.of(TestGraph.input(graph.build(job), features), Config.DEFAULTS, job);
    }

    private static int[] distances(Graph graph, int root) {
        int[] distances = new int[graph.nodeCount()];
        Arrays.setAll(distances, node -> node == root ? 0 : distances.length);
        for (int round = 0; round < distances.length; round++) {
            for (int node = 0; node < distances.length; node++) {
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    distances[node] = Math.min(distances[node], distances[graph.targets()[arc]] + 1);
                }
            }
        }
        return distances;
    }
}
