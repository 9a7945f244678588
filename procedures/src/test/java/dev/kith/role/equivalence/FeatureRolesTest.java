package dev.kith.role.equivalence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.graph.Features;
import dev.kith.linalg.Vectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FeatureRolesTest {
    private static final Config STORED = Config.DEFAULTS.with(CommonKeys.EMBEDDING_PROPERTY, "vector");
    private static final Config COSINE = STORED.with(Epsilon.SIMILARITY, "cosine");

    @Test
    void defaultFeaturesSeeStructureAndNotPlace() {
        Graphs.Labelled houses = Graphs.houses(10);
        assertThat(Definitions.normalized(houses.graph()
                        .run(new FeatureEquivalence(), Config.DEFAULTS)
                        .groups()))
                .isEqualTo(Definitions.normalized(houses.classes()));

        TestGraph twice = Graphs.karate().beside(Graphs.karate());
        for (Equivalence method : List.of(new FeatureEquivalence(), new Epsilon())) {
            int[] roles = twice.run(method, Config.DEFAULTS).groups();
            assertThat(Arrays.copyOf(roles, 34)).isEqualTo(Arrays.copyOfRange(roles, 34, 68));
            assertThat(roles[0]).as("a hub against a leaf").isNotEqualTo(roles[11]);
        }
    }

    @Test
    void atZeroTheGaussianIsEqualityAndTheCosineIsProportion() {
        float[][] rows = {{1, 3}, {1, 3}, {7, 21}, {0f, 1}, {-0f, 1}, {0, 0}, null};

        assertThat(Definitions.normalized(roles(new FeatureEquivalence(), rows, STORED)))
                .containsExactly(0, 0, 2, 3, 3, 5, 6);
        assertThat(Definitions.normalized(roles(new Epsilon(), rows, STORED.with(Epsilon.EPSILON, 0))))
                .containsExactly(0, 0, 2, 3, 3, 5, 6);
        assertThat(roles(new Epsilon(), rows, COSINE.with(Epsilon.EPSILON, 0))).containsExactly(0, 0, 0, 1, 1, -1, -1);
    }

    @Property(tries = 100, seed = "1")
    void allPairsOfARoleAreSimilarAndTheVerifierAgrees(@ForAll long seed) {
        Random random = new Random(Seeds.mix(seed, 0));
        float[][] rows = new float[120][1 + random.nextInt(6)];
        for (float[] row : rows) {
            for (int k = 0; k < row.length; k++) {
                row[k] = (float) random.nextGaussian() / 4;
            }
        }
        boolean cosine = random.nextBoolean();
        double epsilon = 0.2 + 0.7 * random.nextDouble();
        Config config = (cosine ? COSINE : STORED).with(Epsilon.EPSILON, epsilon);
        BiPredicate<Integer, Integer> similar = (u, v) ->
                (cosine ? Scores.cosine(rows[u], rows[v]) : Math.exp(-Vectors.squaredDistance(rows[u], rows[v])))
                        >= 1 - epsilon;

        int[] roles = roles(new Epsilon(), rows, config);
        assertThat(allPairs(roles, similar)).isTrue();
        assertThat(Arrays.stream(roles).max().orElseThrow()).isLessThan(rows.length - 1);
        assertThat(verify(rows, roles, config)).isEmpty();

        roles[0] = roles[1];
        Optional<Witness> witness = verify(rows, roles, config);
        assertThat(witness.isEmpty()).isEqualTo(allPairs(roles, similar));
        witness.ifPresent(
                pair -> assertThat(similar.test(pair.first(), pair.second())).isFalse());
    }

    @Test
    void theWorkLimitIsAnError() {
        assertThatThrownBy(() -> Graphs.karate().run(new Epsilon(), Config.DEFAULTS.with(Epsilon.WORK_LIMIT, 5)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("workLimit of 5");
    }

    private static boolean allPairs(int[] roles, BiPredicate<Integer, Integer> similar) {
        return IntStream.range(0, roles.length)
                .allMatch(u -> IntStream.range(0, u).allMatch(v -> roles[u] != roles[v] || similar.test(u, v)));
    }

    private static int[] roles(Equivalence method, float[][] rows, Config config) {
        return Jobs.run(job -> method.run(input(rows, job), config, job)).groups();
    }

    private static Optional<Witness> verify(float[][] rows, int[] roles, Config config) {
        return Jobs.run(job -> {
            Input input = input(rows, job).with("role", roles);
            return new Epsilon().verify(input, input.categories("role"), config, job);
        });
    }

    private static TestInput input(float[][] rows, Job job) {
        Features features = new Features(Collections.nCopies(rows[0].length, "x"), rows);
        return TestGraph.input(TestGraph.of(rows.length).build(job), features);
    }
}
