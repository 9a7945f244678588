package dev.kith.analysis.evaluation;

import dev.kith.method.CommonKeys;
import dev.kith.method.Input;
import dev.kith.method.Recipe;
import dev.kith.method.Words;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One sample of examples and its splits, on which any vectors can be scored, and so compared. */
public final class Experiment<R> {
    static final int MIN_EXAMPLES = 10;

    /** Scores and their influence, as they are judged and as they are kept. */
    private static final int BYTES_PER_TEST = 24;

    private static final int BYTES_PER_EXAMPLE = 320;

    private final Items items;
    private final int[] examples;
    private final Outcome<R> outcome;
    private final List<Split> splits;
    private final LinearModels models;
    private final Job job;

    /** {@code reserveMore} hears of all memory beyond {@link #bytes} before it is taken. */
    public Experiment(Outcome<R> all, Items items, Protocol protocol, LongConsumer reserveMore, Job job) {
        int[] known = all.known();
        if (known.length < MIN_EXAMPLES) {
            throw new KithException(
                    "Only %d %s of the graph have a value to predict, and splitting them takes at least %d. Give more"
                            + " of them one.",
                    known.length, items.plural(), MIN_EXAMPLES);
        }
        this.items = items;
        this.job = job;
        examples = protocol.sample(known, job);
        outcome = all.of(examples);
        splits = protocol.splits(examples.length, items.count(), job);
        long tests = (long) splits.size() * splits.get(0).test().length;
        reserveMore.accept(tests * (BYTES_PER_TEST + 4L * outcome.targets().outputs())
                + examples.length * (BYTES_PER_EXAMPLE + 4L * splits.size()));
        models = new LinearModels(protocol.config().get(Protocol.PENALTY), new Room(reserveMore), job);
    }

    /** What the outcome of so many items, and sampling them, take. */
    public static long bytes(long items) {
        return 32 * items;
    }

    public int exampleCount() {
        return examples.length;
    }

    /** Always the commonest classes, or the mean, of the training examples. */
    public R scoreGuess() {
        return score(Table.blank(examples.length), "a guess");
    }

    /** Vectors that were made without the test examples' values. */
    public R score(float[] @Nullable [] vectors, String name) {
        return score(table(vectors, name), name);
    }

    /** A method that learns from the nodes' labels runs anew for each split, with those of its test nodes hidden. */
    public R score(Recipe recipe, Input input) {
        if (!(items instanceof Items.Nodes) || !learnsFromLabels(recipe)) {
            return score(recipe.runIgnoringOrigins(input, job).rows(), recipe.name());
        }
        float[][][] scores = new float[splits.size()][][];
        for (int s = 0; s < scores.length; s++) {
            int[] hidden =
                    Arrays.stream(splits.get(s).test()).map(i -> examples[i]).toArray();
            Table table = table(
                    recipe.runIgnoringOrigins(new BlindInput(input, hidden), job)
                            .rows(),
                    recipe.name());
            job.phase("scoring " + recipe.name(), s, scores.length);
            scores[s] = models.predict(table, 0, outcome.targets(), List.of(splits.get(s)))[0];
        }
        return outcome.judge(splits, scores, job);
    }

    R score(Table table, String name) {
        job.phase("scoring " + name);
        return outcome.judge(splits, models.predict(table, 0, outcome.targets(), splits), job);
    }

    Table table(float[] @Nullable [] vectors, String name) {
        List<int[]> nodes = items.nodesOf(examples);
        long gaps = IntStream.range(0, examples.length)
                .filter(i -> nodes.stream().anyMatch(ends -> vectors[ends[i]] == null))
                .count();
        if (gaps == examples.length) {
            throw new KithException(
                    "None of the %s to predict has a vector from %s. Embed the nodes of every label in the projection,"
                            + " with their relationships.",
                    items.plural(), Words.show(name));
        }
        if (gaps > 0) {
            job.warn(String.format(
                    Locale.ROOT,
                    "%,d of the %,d examples lack a vector from %s, and count with zeros.",
                    gaps,
                    examples.length,
                    Words.show(name)));
        }
        Table first = Table.of(vectors, nodes.get(0));
        if (nodes.size() == 1) {
            return first;
        }
        Table second = Table.of(vectors, nodes.get(1));
        return Table.sideBySide(List.of(first, second, first.combined(second, (a, b) -> a * b)));
    }

    private static boolean learnsFromLabels(Recipe recipe) {
        return recipe.method().declaration().takes(CommonKeys.LABEL_PROPERTY)
                || recipe.config().recipes().stream().anyMatch(Experiment::learnsFromLabels);
    }
}
