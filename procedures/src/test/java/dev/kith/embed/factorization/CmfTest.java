package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.method.Config;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CmfTest {
    /** With 24 of 34 dimensions the oversampled projection spans everything, and so is exact. */
    private static final Config EXACT = Config.DEFAULTS.with(Cmf.DIMENSION, 24);

    @Test
    void linksAloneGiveNetMfsMatrixAtOneStep() {
        SimpleMatrix a = new SimpleMatrix(Graphs.karate().matrix());
        SimpleMatrix netMf = Matrices.stochastic(a)
                .elementOp((int u, int v, double p) ->
                        Math.log(Math.max(1, 156 * p / a.getRow(v).elementSum())));

        double[] values = Jobs.run(job -> Cmf.factorize(
                        Graphs.karate().build(job), Features.none(34), EXACT.with(Cmf.SELF_WEIGHT, 0), job))
                .singularValues();

        assertArrayEquals(Arrays.copyOf(netMf.svd().getSingularValues(), 20), Arrays.copyOf(values, 20), 1e-3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theWholeMethodAgreesWithDenseAlgebra(boolean directed) {
        TestGraph messy = Graphs.messy(34, 120, 1).withRandomWeights(1);
        TestGraph graph = directed ? messy.asDirected() : messy;
        float[][] words =
                Attributes.words(IntStream.range(0, 34).map(node -> node % 2).toArray(), 10, 0.4, 0.1);
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        SimpleMatrix ends = a.concatColumns(a.transpose());
        SimpleMatrix arcs = ends.elementOp((int u, int v, double weight) -> Math.signum(weight));
        SimpleMatrix counts = a.elementOp((int u, int v, double weight) -> u == v
                ? weight
                        + 2
                                * ends.getRow(u).elementSum()
                                / Math.max(1, arcs.getRow(u).elementSum())
                : weight);
        SimpleMatrix both = ppmi(counts).concatColumns(ppmi(Matrices.of(words)).scale(2));

        float[][] rows = graph.run(new Cmf(), EXACT.with(Cmf.FEATURE_WEIGHT, 4), Attributes.of(words))
                .rows();

        assertClose(
                Matrices.gram(Matrices.of(rows)),
                Matrices.gram(Matrices.unitRows(Matrices.leftFactor(both, 24, 0.5))),
                2e-3);
    }

    @Test
    void theUnitsOfFeaturesChangeNothing() {
        float[][] features = Matrices.random(34, 6, 1);

        float[][] plain =
                Graphs.karate().run(new Cmf(), EXACT, Attributes.of(features)).rows();
        float[][] odd = Graphs.karate()
                .run(new Cmf(), EXACT, Attributes.of(Attributes.inOtherUnits(features)))
                .rows();

        assertClose(Matrices.gram(Matrices.of(odd)), Matrices.gram(Matrices.of(plain)), 5e-3);
    }

    @Test
    void wordsRevealBlocksThatLinksDoNot() {
        Labelled planted = Graphs.planted(4, 50, 0.1, 0.1, 1);
        Features words = Attributes.of(Attributes.words(planted.classes(), 80, 0.5, 0.02));

        float[][] rows = planted.graph()
                .run(new Cmf(), Config.DEFAULTS.with(Cmf.DIMENSION, 8).with(Cmf.FEATURE_WEIGHT, 1), words)
                .rows();

        assertThat(Scores.nmi(Scores.cluster(rows, 4), planted.classes())).isGreaterThan(0.9);
    }

    @Test
    void aSinkGetsAVectorAndAnIsolatedNodeNone() {
        float[][] rows = Graphs.karate()
                .beside(TestGraph.of(1))
                .asDirected()
                .run(new Cmf(), Config.DEFAULTS)
                .rows();

        assertThat(rows[33]).isNotNull();
        assertThat(rows[34]).isNull();
    }

    @Test
    void aFeatureWeightWithoutFeaturesIsRefused() {
        assertThatThrownBy(() -> new Cmf().validate(Config.DEFAULTS.with(Cmf.FEATURE_WEIGHT, 2)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("featureProperties");
    }

    private static SimpleMatrix ppmi(SimpleMatrix counts) {
        return counts.elementOp((int row, int column, double count) -> count == 0
                ? 0
                : Math.max(
                        0,
                        Math.log(count
                                * counts.elementSum()
                                / counts.getRow(row).elementSum()
                                / counts.getColumn(column).elementSum())));
    }
}
