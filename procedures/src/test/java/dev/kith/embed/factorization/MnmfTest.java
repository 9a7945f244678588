package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.embed.factorization.ModularFactors.Partition;
import dev.kith.method.Config;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.TestGraph;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MnmfTest {
    private static final TestGraph GRAPH = Graphs.karate().withRandomWeights(1);
    private static final double ALPHA = 0.7;
    private static final double BETA = 2;
    private static final double LAMBDA = 1.5;
    private static final Config CONFIG = Config.DEFAULTS
            .with(ModularFactors.ALPHA, ALPHA)
            .with(ModularFactors.BETA, BETA)
            .with(ModularFactors.LAMBDA, LAMBDA);

    private static final SimpleMatrix WEIGHTS = new SimpleMatrix(GRAPH.matrix());
    private static final SimpleMatrix A = withMeanRowSumOne(WEIGHTS);
    private static final SimpleMatrix B =
            Matrices.gram(A.mult(SimpleMatrix.ones(34, 1))).divide(34);
    private static final SimpleMatrix Q = withMeanRowSumOne(
            WEIGHTS.divide(WEIGHTS.elementSum() / 156).plus(5, Matrices.gram(Matrices.unitRows(WEIGHTS))));

    private record Factors(SimpleMatrix m, SimpleMatrix u, SimpleMatrix c, SimpleMatrix h) {
        double objective() {
            return Math.pow(Q.minus(m.mult(u.transpose())).normF(), 2)
                    + ALPHA * Math.pow(h.minus(u.mult(c.transpose())).normF(), 2)
                    - BETA * h.transpose().mult(A.minus(B)).mult(h).trace()
                    + LAMBDA * Math.pow(overlap(), 2);
        }

        double overlap() {
            return inner(h).minus(SimpleMatrix.identity(h.getNumCols())).normF();
        }
    }

    @Test
    void aRoundIsThePapersFourUpdates() {
        Factors old = after(2, CONFIG);
        SimpleMatrix m = old.m.elementMult(Q.mult(old.u)).elementDiv(old.m.mult(inner(old.u)));
        SimpleMatrix u = old.u
                .elementMult(Q.mult(m).plus(ALPHA, old.h.mult(old.c)))
                .elementDiv(old.u.mult(inner(m).plus(ALPHA, inner(old.c))));
        SimpleMatrix c = old.c.elementMult(old.h.transpose().mult(u)).elementDiv(old.c.mult(inner(u)));
        SimpleMatrix j = old.h.mult(inner(old.h));
        SimpleMatrix expected = B.mult(old.h).scale(2 * BETA);
        SimpleMatrix gain = A.mult(old.h)
                .scale(2 * BETA)
                .plus(2 * ALPHA, u.mult(c.transpose()))
                .plus(4 * LAMBDA - 2 * ALPHA, old.h);
        SimpleMatrix delta = expected.elementPower(2).plus(16 * LAMBDA, j.elementMult(gain));
        SimpleMatrix h = old.h.elementMult(delta.elementPower(0.5)
                .minus(expected)
                .elementDiv(j.scale(8 * LAMBDA))
                .elementPower(0.5));

        Factors next = after(3, CONFIG);

        assertClose(next.m, m, 1e-5);
        assertClose(next.u, u, 1e-5);
        assertClose(next.c, c, 1e-5);
        assertClose(next.h, h, 1e-5);
    }

    @Test
    void eachRoundLowersTheObjective() {
        List<Double> objectives = IntStream.range(0, 20)
                .mapToObj(rounds -> after(rounds, CONFIG).objective())
                .toList();

        assertThat(objectives).doesNotHaveDuplicates().isSortedAccordingTo((a, b) -> Double.compare(b, a));
    }

    @Test
    void thePapersLambdaMakesMembershipsOrthonormal() {
        assertThat(after(500, CONFIG.with(ModularFactors.LAMBDA, 1e9)).overlap())
                .isLessThan(0.02);
    }

    @Test
    void vectorsAreNonNegativeAndAnIsolatedNodeGetsNone() {
        float[][] rows =
                GRAPH.beside(TestGraph.of(1)).run(new Mnmf(), Config.DEFAULTS).rows();

        assertThat(rows[34]).isNull();
        assertThat(Matrices.of(rows).elementMin()).isNotNegative();
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0.001", "0, 1000, 0.001", "1000, 0, 500", "1000, 1000, 1e9", "0.002, 1000, 0.001"})
    void extremeWeightsOfTheTermsLeaveTheFactorsSound(double alpha, double beta, double lambda) {
        Factors factors = after(
                200,
                Config.DEFAULTS
                        .with(ModularFactors.ALPHA, alpha)
                        .with(ModularFactors.BETA, beta)
                        .with(ModularFactors.LAMBDA, lambda));

        assertThat(factors.objective()).isFinite();
        assertThat(factors.h.elementMin()).isPositive();
    }

    @Test
    void aLambdaThatAllowsNegativeMembershipsIsRefused() {
        assertThatThrownBy(() -> new Mnmf().validate(Config.DEFAULTS.with(ModularFactors.ALPHA, 3)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("half of alpha");
    }

    /** From partitions that know nothing of the graph. */
    private static Factors after(int rounds, Config config) {
        return Jobs.run(job -> {
            ModularFactors factors = new ModularFactors(GRAPH.build(job), inTurn(6), inTurn(3), config, job);
            IntStream.range(0, rounds).forEach(round -> factors.improve());
            return new Factors(
                    Matrices.of(factors.m),
                    Matrices.of(factors.u),
                    SimpleMatrix.wrap(factors.c),
                    Matrices.of(factors.h));
        });
    }

    private static Partition inTurn(int count) {
        return new Partition(
                count, IntStream.range(0, 34).map(node -> node % count).toArray());
    }

    private static SimpleMatrix inner(SimpleMatrix x) {
        return x.transpose().mult(x);
    }

    private static SimpleMatrix withMeanRowSumOne(SimpleMatrix x) {
        return x.divide(x.elementSum() / x.getNumRows());
    }
}
