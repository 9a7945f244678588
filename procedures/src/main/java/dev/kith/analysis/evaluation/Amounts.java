package dev.kith.analysis.evaluation;

import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** A number on nodes or relationships, predicted by ridge regression. */
public final class Amounts extends Outcome<Amounts.Figures> {
    /** The errors are in the unit of the values. */
    public record Figures(Score rSquared, double rootMeanSquaredError, double meanAbsoluteError) {}

    private final String subject;
    private final double[] values;
    private final double mean;
    private final double range;

    /** {@code values} are NaN where unknown, and {@code subject} names them in messages. */
    public Amounts(double[] values, String subject) {
        this.subject = subject;
        this.values = values;
        DoubleSummaryStatistics known =
                Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        mean = known.getAverage();
        range = known.getMax() - known.getMin();
    }

    @Override
    int[] known() {
        return IntStream.range(0, values.length)
                .filter(item -> !Double.isNaN(values[item]))
                .toArray();
    }

    @Override
    Amounts of(int[] items) {
        Amounts chosen = new Amounts(
                Arrays.stream(items).mapToDouble(item -> values[item]).toArray(), subject);
        if (chosen.range == 0) {
            throw new KithException(
                    "%s is the same on all examples, so there is nothing to predict. Name another property.", subject);
        }
        return chosen;
    }

    /** Rescaled, so that single precision serves any unit and origin. */
    @Override
    Targets targets() {
        return new Targets(Loss.SQUARED, 1, 1, (output, example) -> (float) rescaled(example));
    }

    @Override
    Figures judge(List<Split> splits, float[][][] scores, Job job) {
        Score.Mean unexplained = new Score.Mean(values.length);
        double rootMeanSquares = 0;
        double absolutes = 0;
        for (int s = 0; s < splits.size(); s++) {
            job.check();
            int[] test = splits.get(s).test();
            DoubleSummaryStatistics actual =
                    Arrays.stream(test).mapToDouble(this::rescaled).summaryStatistics();
            double[] errors = new double[test.length];
            double[] deviations = new double[test.length];
            for (int i = 0; i < test.length; i++) {
                double error = rescaled(test[i]) - scores[s][0][i];
                errors[i] = error * error;
                deviations[i] = Math.pow(rescaled(test[i]) - actual.getAverage(), 2);
                absolutes += Math.abs(error) / test.length;
            }
            rootMeanSquares += Math.sqrt(Arrays.stream(errors).sum() / test.length);
            if (actual.getMin() < actual.getMax()) {
                unexplained.add(Score.ratio(errors, deviations), test);
            }
        }
        Score share = unexplained
                .result()
                .orElseThrow(() -> new KithException(
                        "%s varies within no test set, which leaves R² undefined. Raise testFraction or repeats.",
                        subject));
        return new Figures(
                new Score(
                        1 - share.value(),
                        Arrays.stream(share.influence()).map(term -> -term).toArray()),
                range * rootMeanSquares / splits.size(),
                range * absolutes / splits.size());
    }

    private double rescaled(int example) {
        return (values[example] - mean) / range;
    }
}
