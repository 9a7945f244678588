package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Svd;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class GraRepTest {
    @Test
    void karateHasItsKnownSingularValues() {
        Jobs.perform(job -> {
            GraRep.Powers powers = new GraRep.Powers(Graphs.karate().build(job), 34, job);
            for (double[] known : new double[][] {{10.930121, 8.736502, 6.477794}, {9.051852, 8.279119, 6.876555}}) {
                assertArrayEquals(
                        known,
                        Arrays.copyOf(
                                GraRep.factorize(powers.next(), 24, 34, job).singularValues(), 3),
                        1e-4);
            }
        });
    }

    @Property(tries = 60, seed = "1")
    void withRoomForEveryEntryTheMatricesAreExact(@ForAll long seed, @ForAll @IntRange(min = 1, max = 5) int step) {
        TestGraph graph = Graphs.any(25, seed);
        assertClose(computed(graph, step), exact(graph, step), 1e-5);
    }

    @Test
    void eachBlockIsAFactorWithUnitRows() {
        TestGraph graph = Graphs.karate().withRandomWeights(1);
        SimpleMatrix rows = Matrices.of(graph.run(
                        new GraRep(), Config.DEFAULTS.with(GraRep.DIMENSION, 49).with(GraRep.STEPS, 2))
                .rows());
        List<SimpleMatrix> blocks = List.of(rows.cols(0, 25), rows.cols(25, 49));
        for (int step = 1; step <= 2; step++) {
            SimpleMatrix block = blocks.get(step - 1);
            SimpleMatrix expected = Matrices.unitRows(Matrices.leftFactor(exact(graph, step), block.getNumCols(), 0.5));
            assertClose(Matrices.gram(block), Matrices.gram(expected), 2e-3);
        }
    }

    /** Evenly spaced starts integrate over the one random number, to within the largest entry over their count. */
    @Test
    void samplingARowKeepsItsLimitItsSumAndEveryExpectedValue() {
        int size = 20;
        int starts = 1000;
        Jobs.perform(job -> {
            SparseRows identity = SparseRows.identity(size);
            RowSampler row = new RowSampler(size);
            SimpleMatrix values =
                    new SimpleMatrix(1, size).elementOp((int zero, int column, double none) -> Math.pow(0.7, column));
            IntStream.range(0, size).forEach(column -> row.add((float) values.get(column), identity, column));
            row.finishSum();
            SimpleMatrix sum = values.createLike();
            for (int start = 0; start < starts; start++) {
                RowSampler.Samples result = new RowSampler.Samples(size);
                for (int each = 0; each < size; each++) {
                    row.store(result, each, 5, (start + 0.5) / starts);
                }
                SimpleMatrix sample =
                        dense(result.join(job).operator(job), size).getRow(0);
                assertThat(Arrays.stream(sample.getDDRM().data)
                                .filter(value -> value > 0)
                                .count())
                        .isLessThanOrEqualTo(5);
                assertThat(sample.elementSum()).isCloseTo(values.elementSum(), within(values.elementSum() / 5));
                sum = sum.plus(sample);
            }
            assertClose(sum.divide(starts), values, 1.0 / starts);
        });
    }

    @Test
    void aTenthOfTheEntriesStillShowsTheBlocks() {
        Labelled planted = Graphs.planted(4, 250, 0.05, 0.002, 1);
        float[][] rows = planted.graph()
                .run(new GraRep(), Config.DEFAULTS.with(GraRep.DIMENSION, 16).with(GraRep.ENTRIES, 100))
                .rows();
        assertThat(Scores.nmi(Scores.cluster(rows, 4), planted.classes())).isGreaterThan(0.95);
    }

    private static SimpleMatrix exact(TestGraph graph, int step) {
        SimpleMatrix power = SimpleMatrix.identity(graph.nodeCount());
        for (int k = 0; k < step; k++) {
            power = power.mult(Matrices.stochastic(new SimpleMatrix(graph.matrix())));
        }
        return Matrices.stochastic(power.transpose())
                .transpose()
                .elementOp((int row, int column, double share) -> Math.log(Math.max(1, graph.nodeCount() * share)));
    }

    /** Read through the transpose, so that this is checked too. */
    private static SimpleMatrix computed(TestGraph graph, int step) {
        return Jobs.run(job -> {
            GraRep.Powers powers = new GraRep.Powers(graph.build(job), graph.nodeCount(), job);
            IntStream.range(1, step).forEach(earlier -> powers.next());
            return dense(powers.next().transposed(job).operator(job), graph.nodeCount())
                    .transpose();
        });
    }

    private static SimpleMatrix dense(Svd.Operator operator, int size) {
        float[][] out = new float[size][size];
        operator.multiply(Matrices.floats(SimpleMatrix.identity(size)), out);
        return Matrices.of(out);
    }
}
