package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.graph.Features;
import dev.kith.linalg.Vectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.model.Model;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class Role2VecTest {
    private static final Config SMALL = Config.DEFAULTS.with(CommonKeys.DIMENSION, 16);

    @Test
    void automorphicNodesShareATypeAndSoAVector() {
        Labelled houses = Graphs.houses(10);
        float[][] rows = houses.graph().run(new Role2Vec(), SMALL).rows();
        for (int a = 0; a < rows.length; a++) {
            for (int b = 0; b < a; b++) {
                if (houses.classes()[a] == houses.classes()[b]) {
                    assertThat(rows[a]).isEqualTo(rows[b]).isNotSameAs(rows[b]);
                }
            }
        }
        assertThat(Scores.distinct(rows)).isGreaterThanOrEqualTo(3);
    }

    @Test
    void withATypeForEachNodeItFindsCommunitiesAsNode2VecDoes() {
        Labelled planted = Graphs.planted(3, 30, 0.4, 0.01, 1);
        Config config = SMALL.with(Role2Vec.BIN_FRACTION, 0.01).with(Role2Vec.SMOOTHING, 0);
        float[][] ids =
                IntStream.range(0, 90).mapToObj(node -> new float[] {node}).toArray(float[][]::new);
        float[][] rows = planted.graph()
                .run(new Role2Vec(), config, new Features(List.of("id"), ids))
                .rows();
        assertThat(Scores.distinct(rows)).isEqualTo(90);
        assertThat(Scores.nmi(Scores.cluster(rows, 3), planted.classes())).isGreaterThan(0.95);
    }

    @Test
    void typesAreTrainedWhenEveryWalkEndsAfterOneStep() {
        Labelled groups = Graphs.createDirectedBicliques(6, 5, 5);
        Config config = Config.DEFAULTS.with(Role2Vec.BIN_FRACTION, 0.01).with(Role2Vec.SMOOTHING, 0);
        float[][] ids =
                IntStream.range(0, 60).mapToObj(node -> new float[] {node}).toArray(float[][]::new);
        float[][] rows = groups.graph()
                .run(new Role2Vec(), config, new Features(List.of("id"), ids))
                .rows();
        assertThat(Scores.distinct(rows)).isEqualTo(60);
        assertThat(Scores.measureNeighborAccuracy(rows, groups.classes())).isGreaterThan(0.95);
    }

    @Test
    void jobsLearntInOneCompanyAreRecognizedInAnotherThroughTheModel() {
        Labelled known = Graphs.company(20, 1);
        Labelled unseen = Graphs.company(40, 2);
        Model model = Model.blank();
        float[][] examples = embed(known.graph(), model);
        float[][] rows = embed(unseen.graph(), Model.read(model.text()));
        long right = IntStream.range(0, rows.length)
                .filter(node -> known.classes()[nearest(examples, rows[node])] == unseen.classes()[node])
                .count();
        assertThat(right).isGreaterThan(rows.length * 9L / 10);
    }

    @Property(tries = 20, seed = "1")
    void beyondTheLimitEachNodeTakesTheNearestType(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[][] columns = new float[3][300];
        for (float[] column : columns) {
            IntStream.range(0, 300).forEach(node -> column[node] = random.nextFloat());
        }
        NodeTypes types = Jobs.run(job -> NodeTypes.of(columns, 0.5, 10, Model.blank(), job));
        assertThat(types.count()).isBetween(10, 13);
        byte[][] bins =
                Arrays.stream(columns).map(column -> LogBins.of(column, 0.5)).toArray(byte[][]::new);
        for (int node = 0; node < 300; node++) {
            float[] tuple = {bins[0][node], bins[1][node], bins[2][node]};
            assertThat(types.ofNode()[node]).isEqualTo(nearest(types.tuples(), tuple));
        }
    }

    @Test
    void graphletCountsAddUpTheirOrbits() {
        // Node 0 is the joint of a paw: in two wedges, one triangle and the paw itself.
        List<Role2Vec.Graphlet> graphlets = List.of(Role2Vec.Graphlet.values());
        double[] counts = new double[graphlets.size()];
        Jobs.perform(job ->
                OrbitCounts.count(TestGraph.of(4, 0, 1, 0, 2, 1, 2, 0, 3).build(job), job, (node, orbits) -> {
                    if (node == 0) {
                        Arrays.setAll(counts, k -> graphlets.get(k).count(orbits));
                    }
                }));
        assertThat(counts).containsExactly(3, 2, 1, 0, 0, 0, 1, 0, 0);
    }

    @Test
    void typesNeedAGraphlet() {
        assertThatThrownBy(() -> new Role2Vec().validate(SMALL.with(Role2Vec.GRAPHLETS, List.of())))
                .hasMessageContaining("'edge'");
    }

    private static int nearest(float[][] rows, float[] row) {
        return IntStream.range(0, rows.length)
                .boxed()
                .min(Comparator.comparingDouble(other -> Vectors.squaredDistance(row, rows[other])))
                .orElseThrow();
    }

    private static float[][] embed(TestGraph graph, Model model) {
        return Jobs.run(job -> new Role2Vec()
                .run(TestInput.of(graph.build(job), Features.none(graph.nodeCount()), model), SMALL, job)
                .rows());
    }
}
