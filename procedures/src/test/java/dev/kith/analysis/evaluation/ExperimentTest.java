package dev.kith.analysis.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Categories;
import dev.kith.method.CommonKeys;
import dev.kith.method.Recipe;
import dev.kith.registry.Recipes;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentTest {
    @Test
    void shufflesAreThoseOfNumPy() {
        Jobs.perform(job -> {
            assertThat(Shuffle.of(IntStream.range(0, 12).toArray(), 1, job))
                    .containsExactly(8, 11, 4, 7, 5, 0, 1, 9, 2, 10, 6, 3);
            assertThat(Shuffle.of(IntStream.range(0, 10_312).toArray(), 19, job))
                    .startsWith(3333, 2494, 813, 2898, 3220);
        });
    }

    /** The quality table's rows on its largest graph, which takes a server half a minute to load. */
    @ParameterizedTest
    @CsvSource({"vicinity,0.405", "node2vec,0.37"})
    void blogcatalogMeetsItsTargets(String method, double target) {
        List<Object> labels = PublicData.rows("blogcatalog/nodes.csv").stream()
                .<Object>map(row ->
                        Arrays.stream(row[1].split(";", -1)).map(Long::valueOf).toList())
                .toList();
        Classes classes =
                Classes.of(new Categories(IntStream.range(0, labels.size()).toArray(), labels), Fixtures.LABEL);
        double score = Jobs.run(job -> Fixtures.experiment(classes, labels.size(), job)
                .score(Recipes.of(method), Fixtures.input(PublicData.graph("blogcatalog"), job))
                .microF1()
                .value());
        assertThat(score).isGreaterThanOrEqualTo(target);
    }

    /** The expected scores are scikit-learn's. */
    @ParameterizedTest
    @CsvSource({
        "airports-brazil,degree,0.685",
        "airports-brazil,orbits,0.748",
        "airports-usa,degree,0.559",
        "airports-usa,orbits,0.646"
    })
    void microF1AgreesWithScikitLearn(String graph, String method, double expected) {
        Jobs.perform(job -> {
            TestInput input = Fixtures.publicInput(graph, job);
            Classes.Figures figures = Fixtures.experiment(
                            Fixtures.classes(input), input.graph().nodeCount(), job)
                    .score(Recipes.of(method), input);
            assertThat(figures.microF1().value()).isCloseTo(expected, within(0.005));
            assertThat(figures.accuracy()).isCloseTo(figures.microF1().value(), within(1e-12));
        });
    }

    @Test
    void aNodeWithSeveralClassesIsGivenAsMany() {
        List<Object> values = List.of(List.of("a", "b", "a"), List.of("a", "c"), "c", List.of());
        Classes classes = Classes.of(new Categories(new int[] {0, 1, 2, 3, -1}, values), "tags");
        assertThat(classes.known()).containsExactly(0, 1, 2);
        // The predictions are ab, ab and c.
        float[][][] scores = {{{2, 2, 0}, {1, 1, 0}, {0, 0, 1}}};

        Classes.Figures figures =
                Jobs.run(job -> classes.judge(List.of(new Split(new int[0], classes.known())), scores, job));

        assertThat(figures.microF1().value()).isEqualTo(4.0 / 5);
        assertThat(figures.accuracy()).isEqualTo(2.0 / 3);
        assertThat(figures.macroF1()).isCloseTo((1 + 2.0 / 3 + 2.0 / 3) / 3, within(1e-12));
        assertThat(figures.rocAuc().orElseThrow().value()).isCloseTo((1 + 0.75 + 0.75) / 3, within(1e-12));
    }

    @Test
    void aSampleThatMissesTheRareClassSaysSo() {
        Classes classes = Classes.of(new Categories(new int[] {0, 0, 0, 1}, List.of(false, true)), "fraud");
        assertThatThrownBy(() -> classes.of(new int[] {0, 1, 2})).hasMessageContaining("raise sampleSize");
    }

    @Test
    void aSupervisedMethodNeverSeesTheLabelsThatItIsScoredOn() {
        Recipe cheat = Fixtures.method(
                input -> Arrays.stream(input.categories("copy").groups())
                        .mapToObj(group -> new float[] {group == 0 ? 1 : 0, group == 1 ? 1 : 0})
                        .toArray(float[][]::new),
                CommonKeys.LABEL_PROPERTY);
        int[] labels = new Random(1).ints(300, 0, 2).toArray();
        Jobs.perform(job -> {
            TestInput input = Fixtures.input(Graphs.cycle(300), job)
                    .with(Fixtures.LABEL, labels)
                    .with("copy", labels);
            Experiment<Classes.Figures> experiment = Fixtures.experiment(Fixtures.classes(input), 300, job);
            assertThat(experiment
                            .score(cheat.run(input, job).rows(), "told")
                            .microF1()
                            .value())
                    .isEqualTo(1);
            for (Recipe recipe : List.of(cheat, Recipes.concat(List.of(cheat)))) {
                assertThat(experiment.score(recipe, input).microF1().value()).isLessThan(0.6);
            }
        });
    }

    /** The signal has variance 9 and the noise 1, far from the origin. */
    @Test
    void regressionExplainsAllButTheNoise() {
        Random random = new Random(1);
        float[][] rows = new float[4000][];
        Arrays.setAll(rows, i -> new float[] {(float) random.nextGaussian(), random.nextFloat()});
        double[] values = new double[rows.length];
        Arrays.setAll(values, i -> i % 10 == 0 ? Double.NaN : 1e12 + 3.0 * rows[i][0] + random.nextGaussian());
        Jobs.perform(job -> {
            Experiment<Amounts.Figures> experiment = Fixtures.experiment(new Amounts(values, "y"), rows.length, job);
            Amounts.Figures figures = experiment.score(rows, "x");
            assertThat(experiment.exampleCount()).isEqualTo(3600);
            assertThat(figures.rSquared().value())
                    .isCloseTo(0.9, within(3 * figures.rSquared().standardError()));
            assertThat(figures.rSquared().standardError()).isLessThan(0.006);
            assertThat(figures.rootMeanSquaredError()).isCloseTo(1, within(0.04));
            assertThat(figures.meanAbsoluteError()).isCloseTo(Math.sqrt(2 / Math.PI), within(0.04));
            assertThat(experiment.scoreGuess().rSquared().value()).isBetween(-0.01, 0.0);
        });
    }
}
