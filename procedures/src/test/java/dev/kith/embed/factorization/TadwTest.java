package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TadwTest {
    private static final TestGraph GRAPH = Graphs.karate().withRandomWeights(1);
    private static final SimpleMatrix A = new SimpleMatrix(GRAPH.matrix());
    private static final SimpleMatrix P = Matrices.stochastic(A);
    private static final SimpleMatrix M = P.plus(P.mult(P)).divide(2);
    private static final SimpleMatrix T = Matrices.leftFactor(Matrices.of(Matrices.random(34, 12, 1)), 12, 0);
    private static final int RANK = 5;
    private static final double UNIT = M.mult(T).svd().getSingleValue(RANK - 1);
    private static final double LAMBDA = 0.2;
    private static final double MU = 0.5;
    private static final SimpleMatrix L = SimpleMatrix.diag(
                    A.mult(SimpleMatrix.ones(34, 1)).getDDRM().data)
            .minus(A)
            .divide(A.elementSum() / 34);

    @Test
    void withAFeatureForEachNodeItIsAShrunkenSvd() {
        var svd = M.svd();
        double shrinkage = LAMBDA * svd.getSingleValue(RANK - 1);
        SimpleMatrix values = svd.getW().elementOp((int i, int k, double v) -> i == k && k < RANK ? v - shrinkage : 0);

        InductiveFactors.Halves halves = solve(SimpleMatrix.identity(34), 0);

        assertClose(
                Matrices.of(halves.w()).mult(Matrices.of(halves.y()).transpose()),
                svd.getU().mult(values).mult(svd.getV().transpose()),
                1e-5);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void theFactorsSolveThePapersNormalEquations(int rounds) {
        InductiveFactors.Halves halves = solve(T, rounds);
        SimpleMatrix w = Matrices.of(halves.w());
        SimpleMatrix y = Matrices.of(halves.y());
        SimpleMatrix penalty = penalty(rounds == 0 ? 0 : MU);

        assertThat(w.normF()).isGreaterThan(0.5);
        assertClose(w.mult(y.transpose().mult(y)).plus(penalty.mult(w)), M.mult(y), 1e-4);
        assertClose(
                T.transpose().mult(y.mult(w.transpose().mult(w)).plus(penalty.mult(y))),
                M.mult(T).transpose().mult(w),
                1e-4);
    }

    @Test
    void eachRoundOfHscaLowersTheObjective() {
        List<Double> objectives = IntStream.range(0, 6)
                .mapToObj(rounds -> solve(T, rounds))
                .map(halves -> objective(Matrices.of(halves.w()), Matrices.of(halves.y())))
                .toList();

        assertThat(objectives).doesNotHaveDuplicates().isSortedAccordingTo((a, b) -> Double.compare(b, a));
    }

    @Test
    void theBasisSpansTheLeadingDirectionsOfTfIdf() {
        float[][] words =
                Attributes.words(IntStream.range(0, 60).map(node -> node % 3).toArray(), 18, 0.7, 0.1);
        SimpleMatrix x = Matrices.of(words);
        SimpleMatrix tfIdf = x.elementOp(
                (int node, int k, double v) -> v * Math.log(60 / x.getColumn(k).elementSum()));

        float[][] basis = Jobs.run(job -> FeatureBasis.of(Attributes.of(words), 8, job));

        assertClose(Matrices.gram(Matrices.of(basis)), Matrices.gram(Matrices.leftFactor(tfIdf, 8, 0)), 1e-4);
    }

    @Test
    void repeatedAndConstantFeaturesAddNoDirection() {
        float[][] rows = Arrays.stream(Matrices.random(50, 2, 1))
                .map(row -> new float[] {row[0], row[1], 7, 0, row[0], row[0] - row[1]})
                .toArray(float[][]::new);

        SimpleMatrix basis = Matrices.of(Jobs.run(job -> FeatureBasis.of(Attributes.of(rows), 200, job)));

        assertThat(basis.getNumCols()).isEqualTo(2);
        assertClose(basis.transpose().mult(basis), SimpleMatrix.identity(2), 1e-5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theUnitsOfFeaturesChangeNothing(boolean hsca) {
        Tadw method = hsca ? Tadw.hsca() : Tadw.plain();
        float[][] features = Matrices.random(34, 6, 1);

        float[][] plain =
                GRAPH.run(method, Config.DEFAULTS, Attributes.of(features)).rows();
        float[][] odd = GRAPH.run(method, Config.DEFAULTS, Attributes.of(Attributes.inOtherUnits(features)))
                .rows();

        assertClose(Matrices.gram(Matrices.of(odd)), Matrices.gram(Matrices.of(plain)), 2e-3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void linksAndWordsTogetherRevealWhatWordsAloneBlur(boolean hsca) {
        Labelled planted = Graphs.planted(4, 100, 0.1, 0.01, 1);
        float[][] words = Attributes.words(planted.classes(), 80, 0.2, 0.05);

        float[][] rows = planted.graph()
                .run(hsca ? Tadw.hsca() : Tadw.plain(), Config.DEFAULTS.with(Tadw.DIMENSION, 16), Attributes.of(words))
                .rows();

        assertThat(Scores.nmi(Scores.cluster(words, 4), planted.classes())).isLessThan(0.6);
        assertThat(Scores.nmi(Scores.cluster(rows, 4), planted.classes())).isGreaterThan(0.85);
    }

    @Test
    void anIsolatedNodeKeepsTheHalfThatIsItsOwn() {
        float[] row = GRAPH.beside(TestGraph.of(1))
                .run(Tadw.hsca(), Config.DEFAULTS.with(Tadw.DIMENSION, 8), Attributes.of(Matrices.random(35, 6, 1)))
                .rows()[34];

        assertThat(Vectors.isZero(Arrays.copyOf(row, 4))).isTrue();
        assertThat(Vectors.isZero(row)).isFalse();
    }

    @Test
    void featuresThatSayNothingAreRefused() {
        assertThatThrownBy(() -> GRAPH.run(Tadw.plain(), Config.DEFAULTS, Attributes.of(new float[34][3])))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("the same on every node");
    }

    /** TADW, and then so many rounds of HSCA. */
    private static InductiveFactors.Halves solve(SimpleMatrix basis, int rounds) {
        return Jobs.run(job -> {
            InductiveFactors factors =
                    new InductiveFactors(GRAPH.build(job), Matrices.floats(basis), RANK, LAMBDA, job);
            factors.pullNeighboursTogether(MU, rounds);
            return factors.halves();
        });
    }

    private static SimpleMatrix penalty(double mu) {
        return SimpleMatrix.identity(34).scale(LAMBDA).plus(mu, L).scale(UNIT);
    }

    private static double objective(SimpleMatrix w, SimpleMatrix y) {
        SimpleMatrix both = w.concatColumns(y);
        return Math.pow(M.minus(w.mult(y.transpose())).normF(), 2)
                + both.transpose().mult(penalty(MU)).mult(both).trace();
    }
}
