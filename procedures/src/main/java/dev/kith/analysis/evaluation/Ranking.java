package dev.kith.analysis.evaluation;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** How well scores put the positive examples before the others. Tied examples have no order. Time O(n·log positives). */
final class Ranking {
    private final boolean[] isPositive;

    /** For each example, 2t + 1 if it has the t-th lowest score of a positive, and 2t if it lies just below that. */
    private final int[] levels;

    private final int[] sizes;
    private final int[] positivesAt;
    private final int positives;

    Ranking(float[] scores, IntPredicate positive) {
        isPositive = new boolean[scores.length];
        FloatArrayList found = new FloatArrayList();
        for (int i = 0; i < scores.length; i++) {
            isPositive[i] = positive.test(i);
            if (isPositive[i]) {
                // Adding 0 turns -0 into 0, which sorting would tell apart.
                found.add(scores[i] + 0f);
            }
        }
        positives = found.size();
        float[] steps = found.toFloatArray();
        Arrays.sort(steps);
        levels = new int[scores.length];
        sizes = new int[2 * steps.length + 1];
        positivesAt = new int[sizes.length];
        for (int i = 0; i < scores.length; i++) {
            // Equal scores take one path through the search, so they find the same of several equal steps.
            int step = Arrays.binarySearch(steps, scores[i] + 0f);
            levels[i] = step >= 0 ? 2 * step + 1 : 2 * ~step;
            sizes[levels[i]]++;
            positivesAt[levels[i]] += isPositive[i] ? 1 : 0;
        }
    }

    /** The measures need an example of each kind. */
    boolean isDefined() {
        return positives > 0 && positives < levels.length;
    }

    /** The chance that a positive outranks a negative, with the noise of DeLong, DeLong and Clarke-Pearson (1988). */
    Score rocAuc() {
        int negatives = levels.length - positives;
        double[] positiveWins = new double[sizes.length];
        double[] negativeLoses = new double[sizes.length];
        double negativesBelow = 0;
        double positivesBelow = 0;
        double sum = 0;
        for (int level = 0; level < sizes.length; level++) {
            int negativesHere = sizes[level] - positivesAt[level];
            positiveWins[level] = (negativesBelow + negativesHere / 2.0) / negatives;
            negativeLoses[level] = 1 - (positivesBelow + positivesAt[level] / 2.0) / positives;
            sum += positivesAt[level] * positiveWins[level];
            negativesBelow += negativesHere;
            positivesBelow += positivesAt[level];
        }
        double area = sum / positives;
        double[] influence = new double[levels.length];
        for (int i = 0; i < levels.length; i++) {
            influence[i] = isPositive[i]
                    ? influence(positiveWins[levels[i]], area, positives)
                    : influence(negativeLoses[levels[i]], area, negatives);
        }
        return new Score(area, influence);
    }

    /**
     * The area is the mean over {@code count} examples, this one among them, and so hides part of its deviation. Of a
     * lone example it hides all, so that is measured from chance.
     */
    private static double influence(double own, double area, int count) {
        return count == 1 ? own - 0.5 : (own - area) / (count - 1);
    }

    /** The mean, over the positives, of the precision among the examples that score at least as high. */
    double averagePrecision() {
        double taken = 0;
        double hits = 0;
        double sum = 0;
        for (int level = sizes.length - 1; level >= 0; level--) {
            taken += sizes[level];
            hits += positivesAt[level];
            sum += positivesAt[level] == 0 ? 0 : positivesAt[level] * hits / taken;
        }
        return sum / positives;
    }
}
