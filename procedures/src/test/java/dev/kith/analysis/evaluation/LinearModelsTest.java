package dev.kith.analysis.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.runtime.Seeds;
import dev.kith.testing.Jobs;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinearModelsTest {
    private static final double PENALTY = 0.1;

    /** With 60 examples there is no preconditioner, with 700 several blocks; 35 outputs make two groups. */
    @ParameterizedTest
    @CsvSource({"LOGISTIC,60,3", "LOGISTIC,700,35", "SQUARED,60,1", "SQUARED,700,2"})
    void scoresAreThoseOfNewtonsMethod(Loss loss, int examples, int outputs) {
        Random random = new Random(examples);
        float[][] rows = awkwardRows(examples, random);
        float[][] values = new float[outputs][examples];
        for (int output = 0; output < outputs; output++) {
            for (int i = 0; i < examples; i++) {
                double signal = rows[i][3 + output % 9] + rows[i][12 + output % 8] + random.nextGaussian() - output % 3;
                values[output][i] = loss == Loss.SQUARED ? (float) signal : signal > 0 ? 1 : 0;
            }
        }
        Targets targets = new Targets(loss, outputs, 0.2, (output, example) -> values[output][example]);
        Split split = Split.of(Seeds.permutation(1, examples), examples * 4 / 5);

        float[][] scores = predict(rows, targets, split, 2);

        for (int output = 0; output < outputs; output += 2) {
            SimpleMatrix exact = newton(standardized(rows), values[output], split.training(), loss);
            for (int i = 0; i < split.test().length; i++) {
                assertThat((double) scores[output][i]).isCloseTo(exact.get(split.test()[i]), within(0.05));
            }
        }
        assertThat(predict(rows, targets, split, 1)).isDeepEqualTo(scores);
    }

    @Test
    void aClassThatTrainingLacksIsNeverLikely() {
        Targets targets =
                new Targets(Loss.LOGISTIC, 2, 0.2, (output, i) -> (output == 0 ? i == 29 : i % 9 == 0) ? 1 : 0);
        float[][] scores = predict(
                awkwardRows(30, new Random(1)),
                targets,
                Split.of(IntStream.range(0, 30).toArray(), 20),
                2);
        IntStream.range(0, 10).forEach(i -> assertThat(scores[0][i]).isLessThan(scores[1][i]));
    }

    /** A constant, a year, a tiny unit, nine correlated columns and eight sparse ones. */
    private static float[][] awkwardRows(int count, Random random) {
        float[][] rows = new float[count][20];
        for (float[] row : rows) {
            double shared = random.nextGaussian();
            row[0] = 7;
            row[1] = 2000 + random.nextInt(20);
            row[2] = 1e-20f * random.nextFloat();
            for (int k = 3; k < row.length; k++) {
                row[k] = k < 12 ? (float) (shared + 0.1 * random.nextGaussian()) : random.nextInt(25) == 0 ? 3 : 0;
            }
        }
        return rows;
    }

    private static float[][] predict(float[][] rows, Targets targets, Split split, int threads) {
        Table table = Table.of(rows, IntStream.range(0, rows.length).toArray());
        return Jobs.run(
                threads,
                1,
                job -> new LinearModels(PENALTY, new Room(bytes -> {}), job)
                        .predict(table, 0, targets, List.of(split))[0]);
    }

    /** With a last column of ones. */
    private static SimpleMatrix standardized(float[][] rows) {
        SimpleMatrix x = new SimpleMatrix(rows.length, rows[0].length + 1);
        x.fill(1);
        for (int k = 0; k < rows[0].length; k++) {
            int column = k;
            double[] values =
                    Arrays.stream(rows).mapToDouble(row -> row[column]).toArray();
            double mean = Arrays.stream(values).average().orElseThrow();
            double variance = Arrays.stream(values)
                    .map(v -> (v - mean) * (v - mean))
                    .average()
                    .orElseThrow();
            for (int i = 0; i < rows.length; i++) {
                x.set(i, k, variance == 0 ? 0 : (values[i] - mean) / Math.sqrt(variance * rows[0].length));
            }
        }
        return x;
    }

    private static SimpleMatrix newton(SimpleMatrix x, float[] targets, int[] training, Loss loss) {
        int width = x.getNumCols();
        SimpleMatrix penalty = SimpleMatrix.identity(width).scale(PENALTY);
        penalty.set(width - 1, width - 1, 0);
        SimpleMatrix weights = new SimpleMatrix(width, 1);
        for (int step = 0; step < 12; step++) {
            SimpleMatrix gradient = penalty.mult(weights);
            SimpleMatrix hessian = penalty;
            for (int i : training) {
                SimpleMatrix row = x.getRow(i);
                double score = row.dot(weights);
                double fitted = loss == Loss.SQUARED ? score : 1 / (1 + Math.exp(-score));
                gradient = gradient.plus(fitted - targets[i], row.transpose());
                hessian = hessian.plus(
                        loss == Loss.SQUARED ? 1 : fitted * (1 - fitted),
                        row.transpose().mult(row));
            }
            weights = weights.minus(hessian.solve(gradient));
        }
        return x.mult(weights);
    }
}
