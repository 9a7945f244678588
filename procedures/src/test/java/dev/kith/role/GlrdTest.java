package dev.kith.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Features;
import dev.kith.linalg.Nmf;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GlrdTest {
    private static final Config TWO = Config.DEFAULTS.with(RolX.ROLE_COUNT, 2);

    @Property(tries = 30, seed = "1")
    void everyConstraintHoldsOnExit(@ForAll long seed) {
        Random random = new Random(seed);
        float[] avoided = positive(1, seed + 1)[0];
        Vectors.normalize(avoided);
        Constraints asked = new Constraints(random.nextDouble(), random.nextInt(4) / 4.0, List.of(avoided), 0.4);
        float[][] basis = guide(positive(50, seed), asked).basis();
        assertThat(basis).isNotEmpty();
        for (int role = 0; role < basis.length; role++) {
            // Rows add up to 1.
            double sparseness = (4 - 1 / Vectors.length(basis[role])) / 3;
            assertThat(sparseness).isGreaterThan(asked.sparsity() - 1e-3);
            assertThat(Scores.cosine(basis[role], avoided)).isLessThan(0.4 + 1e-3);
            for (int other = 0; other < role; other++) {
                assertThat(Scores.cosine(basis[role], basis[other])).isLessThan(asked.maxOverlap() + 1e-3);
            }
        }
    }

    @Property(tries = 10, seed = "1")
    void withoutConstraintsItFitsAsWellAsThePlainFactorization(@ForAll long seed) {
        float[][] rows = positive(50, seed);
        double plain = Jobs.run(job -> Nmf.fit(rows, 4, job)).squaredError();
        assertThat(guide(rows, new Constraints(0, 1, List.of(), 0)).squaredError())
                .isBetween(0.98 * plain, 1.0001 * plain);
    }

    @Test
    void withoutOverlapEachFeatureHasOneRole() {
        float[][] basis =
                guide(positive(50, 1), new Constraints(0, 0, List.of(), 0)).basis();
        assertThat(basis.length).isEqualTo(4);
        for (int k = 0; k < 16; k++) {
            int feature = k;
            assertThat(Arrays.stream(basis).filter(role -> role[feature] > 0)).hasSizeLessThan(2);
        }
    }

    @Test
    void diverseRolesAreStillTheJobsOfACompany() {
        Labelled company = Graphs.company(30, 1);
        assertThat(Scores.nmi(company.graph().run(new Glrd(), Config.DEFAULTS).groups(), company.classes()))
                .isGreaterThan(0.8);
    }

    @Test
    void anAlternativeFindsTheOtherOfTwoWaysToDivideTheNodes() {
        // Rings and cliques, half of each marked by a property.
        TestGraph graph = TestGraph.of(0);
        for (int part = 0; part < 4; part++) {
            graph = graph.beside(part < 2 ? Graphs.cycle(10) : Graphs.clique(10));
        }
        int[] shape = IntStream.range(0, 40).map(node -> node / 20).toArray();
        int[] mark = IntStream.range(0, 40).map(node -> node / 10 % 2).toArray();
        Features marks = new Features(
                List.of("mark"),
                IntStream.of(mark).mapToObj(x -> new float[] {x}).toArray(float[][]::new));
        assertThat(Scores.nmi(graph.run(new Glrd(), TWO, marks).groups(), shape))
                .isCloseTo(1, within(1e-9));
        assertThat(Scores.nmi(
                        graph.run(new Glrd(), TWO.with(Glrd.ALTERNATIVE, true), marks)
                                .groups(),
                        mark))
                .isCloseTo(1, within(1e-9));
    }

    @Test
    void keysThatContradictOrDoNothingAreRefused() {
        Config both = TWO.with(Glrd.ALTERNATIVE, true).with(Glrd.ALTERNATIVE_PROPERTY, "role");
        assertThatThrownBy(() -> new Glrd().validate(both)).hasMessageContaining("only one");
        assertThatThrownBy(() -> new Glrd().validate(TWO.with(Glrd.MAX_RESEMBLANCE, 0.3)))
                .hasMessageContaining("alternative: true");
    }

    private static Nmf guide(float[][] rows, Constraints constraints) {
        return Jobs.run(job -> Glrd.guide(
                new Factorization.Evidence(rows, Nmf.fit(rows, 4, job), row -> rows[row]), constraints, job));
    }

    private static float[][] positive(int rows, long seed) {
        return Matrices.floats(Matrices.of(Matrices.random(rows, 16, seed)).elementPower(2));
    }
}
