package dev.kith.analysis.evaluation;

import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How examples are sampled, split and fitted.
 *
 * @param firstSeed that of the sample and of the first split; each further split takes the next
 */
public record Protocol(Config config, long firstSeed) {
    private static final int SMALL = 1500;

    static final Parameter<Double> TEST_FRACTION = Parameter.number("testFraction", 0.01, 0.99)
            .describedAs("The share of the examples that a split tests on: by default 0.2 in a graph of under 1,500"
                    + " nodes (or relationships, if they are the examples), else 0.5.");
    static final Parameter<Integer> REPEATS = Parameter.integer("repeats", 1, 100)
            .describedAs("The number of random splits: by default 20 for under 1,500 examples, else 3.");
    static final Parameter<Integer> SAMPLE_SIZE = Parameter.integer("sampleSize", Experiment.MIN_EXAMPLES, 200_000)
            .withDefault(20_000)
            .describedAs("The most examples to use; of more, a random sample.");
    static final Parameter<Double> PENALTY = Parameter.number("penalty", 1e-4, 1e6)
            .withDefault(0.1)
            .describedAs("The L2 penalty on the linear model's weights, which is 1/C in scikit-learn.");

    public static final List<Parameter<?>> KEYS = List.of(TEST_FRACTION, REPEATS, SAMPLE_SIZE, PENALTY);

    int[] sample(int[] items, Job job) {
        return Arrays.copyOf(Shuffle.of(items, firstSeed, job), Math.min(items.length, config.get(SAMPLE_SIZE)));
    }

    /** {@code population} counts the items without a value too. */
    List<Split> splits(int examples, int population, Job job) {
        double tested = config.find(TEST_FRACTION).orElse(population < SMALL ? 0.2 : 0.5);
        int training = Math.max(1, (int) ((1 - tested) * examples));
        int[] all = IntStream.range(0, examples).toArray();
        return IntStream.range(0, config.find(REPEATS).orElse(examples < SMALL ? 20 : 3))
                .mapToObj(repeat -> Split.of(Shuffle.of(all, firstSeed + repeat, job), training))
                .toList();
    }
}
