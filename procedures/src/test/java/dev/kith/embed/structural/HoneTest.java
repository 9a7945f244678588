package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HoneTest {
    /** The graph is small enough for random projection to be exact, and no factor of the table is cut off. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void dotProductsAreThoseOfDenseAlgebra(int steps) {
        TestGraph graph = Graphs.planted(1, 12, 0.6, 0, 5).graph();
        int local = 3;
        SimpleMatrix expected = new SimpleMatrix(12, 12);
        for (SimpleMatrix motif : motifMatrices(graph)) {
            SimpleMatrix counts = motif.mult(SimpleMatrix.ones(12, 1)).plus(1).elementLog();
            SimpleMatrix walk = SimpleMatrix.identity(12);
            expected = expected.plus(Matrices.gram(counts));
            for (int step = 1; step <= steps; step++) {
                walk = walk.mult(Matrices.stochastic(motif));
                expected = expected.plus(Matrices.gram(walk.mult(counts)))
                        .plus(12.0 / (local * steps), Matrices.gram(Matrices.leftFactor(walk, local, 0)));
            }
        }
        Config config = Config.DEFAULTS
                .with(Hone.STEPS, steps)
                .with(Hone.LOCAL_DIMENSION, local)
                .with(Hone.DIMENSION, 16);
        Matrices.assertClose(
                Matrices.gram(Matrices.of(graph.run(new Hone(), config).rows())), expected, 0.05);
    }

    @Test
    void theTriangleMatrixIsTheSquaredAdjacencyOnTheEdges() {
        SimpleMatrix adjacency = new SimpleMatrix(Graphs.karate().matrix());
        Matrices.assertClose(
                motifMatrices(Graphs.karate()).get(2), adjacency.elementMult(adjacency.mult(adjacency)), 0);
    }

    @Test
    void withoutLocalFactorsANodeEqualsItsCopy() {
        float[][] rows = Graphs.karate()
                .beside(Graphs.karate())
                .run(new Hone(), Config.DEFAULTS.with(Hone.LOCAL_DIMENSION, 0))
                .rows();
        assertArrayEquals(Arrays.copyOf(rows, 34), Arrays.copyOfRange(rows, 34, 68));
        assertThat(Scores.distinct(rows)).isGreaterThan(20);
    }

    @Test
    void theNearestNodeOfAnotherCompanyHasTheSameJob() {
        Graphs.Labelled one = Graphs.company(8, 1);
        Graphs.Labelled other = Graphs.company(8, 2);
        float[][] rows = one.graph()
                .beside(other.graph())
                .run(new Hone(), Config.DEFAULTS)
                .rows();
        int first = one.classes().length;
        for (int node = 0; node < first; node++) {
            float[] own = rows[node];
            int nearest = IntStream.range(first, rows.length)
                    .boxed()
                    .min(Comparator.comparingDouble(match -> Vectors.squaredDistance(own, rows[match])))
                    .orElseThrow();
            assertThat(other.classes()[nearest - first]).isEqualTo(one.classes()[node]);
        }
    }

    private static List<SimpleMatrix> motifMatrices(TestGraph graph) {
        List<SimpleMatrix> motifs = Stream.generate(() -> new SimpleMatrix(graph.nodeCount(), graph.nodeCount()))
                .limit(1 + EdgeOrbits.ORBITS)
                .toList();
        motifs.get(0).setTo(new SimpleMatrix(graph.matrix()));
        Jobs.perform(job -> EdgeOrbits.count(graph.build(job), job, (source, target, arc, counts) -> {
            for (int orbit = 0; orbit < counts.length; orbit++) {
                motifs.get(1 + orbit).set(source, target, (double) counts[orbit]);
                motifs.get(1 + orbit).set(target, source, (double) counts[orbit]);
            }
        }));
        return motifs;
    }
}
