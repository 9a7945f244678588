package dev.kith.analysis.evaluation;

import java.util.Arrays;
import java.util.Optional;

/**
 * A measured figure and its noise. To first order, its error is a sum of one term for each example (the infinitesimal
 * jackknife), so two scores on the same examples can be compared as a pair. The spread over splits would not do: they
 * share their examples, and more of them add no evidence.
 *
 * @param influence those terms
 */
public record Score(double value, double[] influence) {
    /** Clear means more than this many standard errors. */
    private static final double CLEAR = 2;

    /** Averages figures that were each measured on some of the examples. */
    static final class Mean {
        private final double[] influence;
        private double sum;
        private int count;

        Mean(int examples) {
            influence = new double[examples];
        }

        void add(Score score, int[] examples) {
            sum += score.value;
            count++;
            for (int i = 0; i < examples.length; i++) {
                influence[examples[i]] += score.influence[i];
            }
        }

        /** Nothing if no figure was defined. */
        Optional<Score> result() {
            return count == 0
                    ? Optional.empty()
                    : Optional.of(new Score(
                            sum / count,
                            Arrays.stream(influence).map(term -> term / count).toArray()));
        }
    }

    /** The sum of the numerators over that of the denominators, one of each for an example. */
    static Score ratio(double[] numerators, double[] denominators) {
        double total = Arrays.stream(denominators).sum();
        double value = Arrays.stream(numerators).sum() / total;
        double[] influence = new double[numerators.length];
        Arrays.setAll(influence, i -> (numerators[i] - value * denominators[i]) / total);
        return new Score(value, influence);
    }

    public double standardError() {
        return Math.sqrt(Arrays.stream(influence).map(term -> term * term).sum());
    }

    /** Whether it is higher than {@code other} by more than the choice of examples explains. */
    boolean clearlyBeats(Score other) {
        double[] difference = new double[influence.length];
        Arrays.setAll(difference, i -> influence[i] - other.influence[i]);
        Score lead = new Score(value - other.value, difference);
        return lead.value > CLEAR * lead.standardError();
    }
}
