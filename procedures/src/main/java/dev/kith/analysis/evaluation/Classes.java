package dev.kith.analysis.evaluation;

import dev.kith.graph.Categories;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The classes of nodes or relationships, where a list means several. They are predicted one against the rest, and an
 * example with k classes is given its k likeliest (Tang, Liu, KDD 2009).
 */
public final class Classes extends Outcome<Classes.Figures> {
    private static final int MAX_CLASSES = 1000;
    private static final int[] NONE = {};

    /**
     * Means over the splits.
     *
     * @param accuracy the share of examples whose classes are all right
     * @param rocAuc the mean over the classes; nothing if no split tests a class on both members and others
     */
    public record Figures(Score microF1, double macroF1, double accuracy, Optional<Score> rocAuc) {}

    private final String subject;
    private final int[][] ofItem;
    private final int count;

    private Classes(String subject, int[][] ofItem, int count) {
        this.subject = subject;
        this.ofItem = ofItem;
        this.count = count;
    }

    /** {@code subject} names the values in messages. */
    public static Classes of(Categories categories, String subject) {
        Object2IntOpenHashMap<Object> numbers = new Object2IntOpenHashMap<>();
        int[][] ofValue = new int[categories.count()][];
        for (int group = 0; group < ofValue.length; group++) {
            Object value = categories.values().get(group);
            ofValue[group] = (value instanceof List<?> list ? list : List.of(value))
                    .stream()
                            .mapToInt(name -> numbers.computeIfAbsent(name, fresh -> numbers.size()))
                            .sorted()
                            .distinct()
                            .toArray();
            if (numbers.size() > MAX_CLASSES) {
                throw new KithException(
                        "%s has more than %,d different values, which is the limit for classes. Group them, or predict"
                                + " a number with kith.evaluate.regression.",
                        subject, MAX_CLASSES);
            }
        }
        int[][] ofItem = new int[categories.groups().length][];
        Arrays.setAll(
                ofItem,
                item -> categories.groups()[item] < 0
                        ? NONE
                        : ofValue[categories.groups()[item]]);
        return new Classes(subject, ofItem, numbers.size());
    }

    int count() {
        return count;
    }

    /** In ascending order. */
    int[] at(int item) {
        return ofItem[item];
    }

    /** The commonest class's share of all that were given. */
    double largestShare() {
        int[] sizes = sizes();
        return (double) Arrays.stream(sizes).max().orElse(0)
                / Arrays.stream(sizes).asLongStream().sum();
    }

    @Override
    int[] known() {
        return IntStream.range(0, ofItem.length)
                .filter(item -> ofItem[item].length > 0)
                .toArray();
    }

    @Override
    Classes of(int[] items) {
        int[][] chosen = Arrays.stream(items).mapToObj(this::at).toArray(int[][]::new);
        if (Arrays.stream(chosen).allMatch(classes -> Arrays.equals(classes, chosen[0]))) {
            throw new KithException(
                    "%s is the same on all examples, so there is nothing to predict. %s",
                    subject,
                    items.length < known().length
                            ? "They are a sample, which can miss a rare class: raise sampleSize."
                            : "Label some of another class too.");
        }
        Classes classes = new Classes(subject, chosen, count);
        if (Arrays.stream(classes.sizes()).allMatch(size -> size <= 1)) {
            throw new KithException(
                    "%s is different on every example, so no class can be learned. Name a property that several share,"
                            + " or predict a number with kith.evaluate.regression.",
                    subject);
        }
        return classes;
    }

    @Override
    Targets targets() {
        double curvature = Arrays.stream(sizes())
                .mapToDouble(size -> (double) size / ofItem.length)
                .map(share -> share * (1 - share))
                .average()
                .orElseThrow();
        return new Targets(Loss.LOGISTIC, count, curvature, (output, example) -> has(example, output) ? 1 : 0);
    }

    @Override
    Figures judge(List<Split> splits, float[][][] scores, Job job) {
        Figures[] each = new Figures[splits.size()];
        job.forEachPart(
                each.length, (worker, s) -> each[s] = judge(splits.get(s).test(), scores[s], job));
        Score.Mean microF1 = new Score.Mean(ofItem.length);
        Score.Mean rocAuc = new Score.Mean(ofItem.length);
        for (int s = 0; s < each.length; s++) {
            int[] test = splits.get(s).test();
            microF1.add(each[s].microF1, test);
            each[s].rocAuc.ifPresent(area -> rocAuc.add(area, test));
        }
        return new Figures(
                microF1.result().orElseThrow(),
                Arrays.stream(each).mapToDouble(Figures::macroF1).average().orElseThrow(),
                Arrays.stream(each).mapToDouble(Figures::accuracy).average().orElseThrow(),
                rocAuc.result());
    }

    /** As many classes are predicted as are true, so micro-F1 is the share of predictions that are right. */
    private Figures judge(int[] test, float[][] scores, Job job) {
        double[] hits = new double[test.length];
        double[] given = new double[test.length];
        int[] hitsOfClass = new int[count];
        int[] trueOrPredicted = new int[count];
        int exact = 0;
        float[] own = new float[count];
        for (int i = 0; i < test.length; i++) {
            job.checkEvery(i);
            for (int c = 0; c < count; c++) {
                own[c] = scores[c][i];
            }
            for (int actual : ofItem[test[i]]) {
                int predicted = Vectors.argMax(own);
                own[predicted] = Float.NEGATIVE_INFINITY;
                trueOrPredicted[actual]++;
                trueOrPredicted[predicted]++;
                given[i]++;
                if (has(test[i], predicted)) {
                    hits[i]++;
                    hitsOfClass[predicted]++;
                }
            }
            exact += hits[i] == given[i] ? 1 : 0;
        }
        double macroF1 = IntStream.range(0, count)
                .filter(c -> trueOrPredicted[c] > 0)
                .mapToDouble(c -> 2.0 * hitsOfClass[c] / trueOrPredicted[c])
                .average()
                .orElseThrow();
        return new Figures(Score.ratio(hits, given), macroF1, (double) exact / test.length, rocAuc(test, scores, job));
    }

    private Optional<Score> rocAuc(int[] test, float[][] scores, Job job) {
        Score.Mean mean = new Score.Mean(test.length);
        int[] all = IntStream.range(0, test.length).toArray();
        for (int c = 0; c < count; c++) {
            job.check();
            int tested = c;
            Ranking ranking = new Ranking(scores[c], i -> has(test[i], tested));
            if (ranking.isDefined()) {
                mean.add(ranking.rocAuc(), all);
            }
        }
        return mean.result();
    }

    private boolean has(int item, int c) {
        return Arrays.binarySearch(ofItem[item], c) >= 0;
    }

    private int[] sizes() {
        int[] sizes = new int[count];
        Arrays.stream(ofItem).flatMapToInt(Arrays::stream).forEach(c -> sizes[c]++);
        return sizes;
    }
}
