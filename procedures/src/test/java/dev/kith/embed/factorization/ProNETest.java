package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProNETest {
    @Test
    void karateHasItsKnownSingularValues() {
        double[] values = Jobs.run(job -> ProNE.factorize(Graphs.karate().build(job), 24, job))
                .singularValues();
        assertArrayEquals(new double[] {8.858011, 7.255292, 6.477392}, Arrays.copyOf(values, 3), 1e-4);
    }

    @ParameterizedTest
    @CsvSource({"0.2, 0.5, 10", "0.2, 0.001, 10", "1, 3, 100", "0, 10, 100"})
    void theFilterIsAMatrixExponential(double mu, double theta, int order) {
        TestGraph graph = Graphs.messy(30, 80, 1).withRandomWeights(1);
        float[][] r = Matrices.random(30, 5, 1);
        SimpleMatrix expected = subtractFiltered(new SimpleMatrix(graph.matrix()).divide(3), Matrices.of(r), mu, theta);
        Config config =
                Config.DEFAULTS.with(ProNE.MU, mu).with(ProNE.THETA, theta).with(ProNE.ORDER, order);
        float[][] filtered = Jobs.run(job -> {
            Graph built = graph.build(job);
            return ProNE.subtractFiltered(built, 3 / built.weightUnit().toWeight(1), r, config, job);
        });
        assertClose(filtered, expected, 1e-5 * expected.elementMaxAbs());
    }

    /** With 24 of 34 dimensions the oversampled projection spans everything, and so is exact. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theWholeMethodAgreesWithDenseAlgebra(boolean weighted) {
        TestGraph graph = weighted ? Graphs.karate().withRandomWeights(1) : Graphs.karate();
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        SimpleMatrix steps = Matrices.stochastic(a);
        SimpleMatrix noise =
                Matrices.stochastic(SimpleMatrix.ones(1, 34).mult(steps).elementPower(0.75));
        SimpleMatrix f = steps.elementOp(
                (int row, int column, double chance) -> chance == 0 ? 0 : Math.log(chance / noise.get(column)));
        SimpleMatrix scaled = a.divide(a.elementSum() / 156);
        SimpleMatrix rejected = subtractFiltered(scaled, Matrices.unitRows(Matrices.leftFactor(f, 24, 0.5)), 0.2, 0.5);
        SimpleMatrix expected = Matrices.unitRows(
                Matrices.leftFactor(scaled.plus(SimpleMatrix.identity(34)).mult(rejected), 24, 0.5));
        float[][] rows = graph.run(new ProNE(), Config.DEFAULTS.with(ProNE.DIMENSION, 24))
                .rows();
        assertClose(Matrices.gram(Matrices.of(rows)), Matrices.gram(expected), 2e-3);
    }

    @Test
    void anIsolatedNodeGetsNoVector() {
        assertThat(Graphs.karate()
                        .beside(TestGraph.of(1))
                        .run(new ProNE(), Config.DEFAULTS)
                        .rows()[34])
                .isNull();
    }

    /** R − exp(−θY)·R, by Taylor's series. */
    private static SimpleMatrix subtractFiltered(SimpleMatrix a, SimpleMatrix r, double mu, double theta) {
        SimpleMatrix identity = SimpleMatrix.identity(a.getNumRows());
        SimpleMatrix m = identity.scale(1 - mu).minus(Matrices.stochastic(a.plus(identity)));
        SimpleMatrix y = m.mult(m).divide(2).minus(identity);
        SimpleMatrix result = r.createLike();
        SimpleMatrix term = r;
        for (int k = 1; k < 80; k++) {
            term = y.mult(term).scale(-theta / k);
            result = result.minus(term);
        }
        return result;
    }
}
