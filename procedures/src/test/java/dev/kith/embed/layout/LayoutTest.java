package dev.kith.embed.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.linalg.NearestRows;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.model.Model;
import dev.kith.registry.Registry;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.PublicData;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
    private static final int CLUSTERS = 6;

    @ParameterizedTest
    @CsvSource({"cora, community, 0.75", "airports-usa, role, 0.5", "email-eu-core, community, 0.6"})
    void fiveNeighboursInThePlaneClassify(String name, String kind, double least) {
        int[] classes = PublicData.rows(name + "/nodes.csv").stream()
                .mapToInt(row -> Integer.parseInt(row[1]))
                .toArray();

        assertThat(accuracy(layout(PublicData.graph(name), kind).rows(), classes))
                .isGreaterThan(least);
    }

    @Test
    void kindDecidesWhetherTeamsOrJobsLieTogether() {
        Labelled company = Graphs.company(20, 1);
        int[] teams = company.classes().clone();
        Arrays.setAll(teams, node -> node == 0 ? 0 : teams[node - 1] + (teams[node] == 0 ? 1 : 0));
        Embedding byRole = layout(company.graph(), "role");

        assertThat(byRole.featureNames()).containsExactly("x", "y");
        assertThat(accuracy(byRole.rows(), company.classes())).isGreaterThan(0.95);
        assertThat(accuracy(layout(company.graph(), "community").rows(), teams)).isGreaterThan(0.95);
    }

    @Test
    void aCurveThatNoProjectionUntanglesKeepsItsNeighbours() {
        float[][] curve = new float[400][12];
        for (int row = 0; row < curve.length; row++) {
            for (int k = 0; k < 12; k++) {
                curve[row][k] = (float) Math.sin(row * (k + 3) / 130.0 + k);
            }
        }
        int[][] nearest = nearest(places(curve, Config.DEFAULTS), 2);

        assertThat(IntStream.range(0, 400).filter(row -> Math.abs(nearest[row][1] - row) <= 5))
                .hasSizeGreaterThan(380);
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 600", "1, 0, 120", "1e30, 0, 300", "1e-30, 0, 300", "1, 1e5, 300"})
    void clustersStayApartAtAnyScaleAndFromASample(float scale, float offset, int landmarks) {
        float[][] rows = clusters(600);
        for (float[] row : rows) {
            for (int k = 0; k < row.length; k++) {
                row[k] = scale * row[k] + offset;
            }
        }
        float[][] places = places(rows, Config.DEFAULTS.with(Umap.LANDMARKS, landmarks));

        assertThat(accuracy(
                        places,
                        IntStream.range(0, 600).map(row -> row % CLUSTERS).toArray()))
                .isEqualTo(1);
        assertThat(Scores.distinct(places)).isEqualTo(600);
    }

    @Test
    void copiesGapsAndOrderMoveNoPoint() {
        float[][] rows = clusters(100);
        Config config = Config.DEFAULTS.with(Umap.LANDMARKS, 60);
        float[][] places = places(rows, config);
        int[] source = Arrays.stream(Seeds.permutation(1, 3000))
                .map(i -> i < 100 ? i : i < 200 ? -1 : i % 3)
                .toArray();

        assertArrayEquals(picked(places, source), places(picked(rows, source), config));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 9", "2, 1", "2, 9", "3, 2", "40, 1"})
    void theFewestRowsAndColumnsGetPlacesOfTheirOwn(int count, int width) {
        float[][] places = places(Matrices.random(count, width, 1), Config.DEFAULTS);

        assertThat(List.of(places)).allMatch(place -> place.length == 2 && Double.isFinite(Vectors.length(place)));
        assertThat(Scores.distinct(places)).isEqualTo(count);
    }

    @Test
    void theStartIsThePlaneOfMostVariance() {
        float[][] rows = Matrices.random(200, 30, 1);
        for (float[] row : rows) {
            row[3] = 9 * row[3] + 100;
            row[7] *= 5;
        }
        SimpleMatrix all = Matrices.of(rows);
        SimpleMatrix centred =
                all.minus(SimpleMatrix.filled(200, 200, 1 / 200.0).mult(all));
        SimpleMatrix expected = Matrices.leftFactor(centred, 2, 1);
        float[] points = Jobs.run(job -> PrincipalPlane.of(rows, job));

        Matrices.assertClose(
                Matrices.gram(new SimpleMatrix(200, 2, true, points)),
                Matrices.gram(expected.scale(Math.sqrt(400) / expected.normF())),
                0.01);
    }

    @Test
    void weightsFallFromOneAndAddUpAlikeAtAnyDensity() {
        for (float unit : new float[] {1e-20f, 1, 1e20f}) {
            float[][] rows = IntStream.of(4, 5, 7, -7, 20, 90, 1000)
                    .mapToObj(at -> new float[] {unit * at})
                    .toArray(float[][]::new);
            float[] weights =
                    Affinities.weights(new float[1], rows, IntStream.range(0, 7).toArray());

            assertThat(weights).startsWith(1).isSortedAccordingTo((a, b) -> Float.compare(b, a));
            assertThat(IntStream.range(0, 7).mapToDouble(i -> weights[i]).sum()).isCloseTo(3, within(0.01));
        }
    }

    private static Embedding layout(TestGraph graph, String kind) {
        Layout layout = new Layout(wanted -> Registry.EMBED.defaultFor(wanted).orElseThrow());
        return Jobs.run(job -> layout.run(
                TestInput.of(graph.build(job), Features.none(graph.nodeCount()), Model.blank()),
                Config.DEFAULTS.with(Layout.KIND, kind),
                job));
    }

    private static float[][] places(float[][] rows, Config config) {
        return Jobs.run(job -> new Umap(config).places(rows, job));
    }

    /** Row i lies near the corner i mod {@link #CLUSTERS} of a simplex. */
    private static float[][] clusters(int count) {
        float[][] rows = Matrices.random(count, 20, 1);
        for (int row = 0; row < count; row++) {
            rows[row][row % CLUSTERS] += 8;
        }
        return rows;
    }

    private static float[][] picked(float[][] rows, int[] source) {
        return Arrays.stream(source)
                .mapToObj(row -> row < 0 ? null : rows[row].clone())
                .toArray(float[][]::new);
    }

    private static int[][] nearest(float[][] places, int k) {
        NearestRows nearest = Jobs.run(job -> NearestRows.exact(places, places, k, job));
        return IntStream.range(0, places.length).mapToObj(nearest::ids).toArray(int[][]::new);
    }

    /** The share of nodes whose class is the commonest among their five nearest; one without a place counts as wrong. */
    private static double accuracy(float[][] places, int[] classes) {
        int[][] nearest = nearest(places, 6);
        int right = 0;
        for (int node = 0; node < classes.length; node++) {
            int own = node;
            List<Integer> votes = Arrays.stream(nearest[node])
                    .filter(other -> other != own)
                    .limit(5)
                    .mapToObj(other -> classes[other])
                    .toList();
            int winner = votes.stream()
                    .max(Comparator.comparingInt(vote -> Collections.frequency(votes, vote)))
                    .orElse(-1);
            right += winner == classes[node] ? 1 : 0;
        }
        return (double) right / classes.length;
    }
}
