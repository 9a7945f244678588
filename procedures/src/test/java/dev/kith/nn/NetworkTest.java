package dev.kith.nn;

import static dev.kith.testing.Gradients.assertMatchFiniteDifferences;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.linalg.SparseRows;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class NetworkTest {
    private static final float[][] GROUPS = {{1, 0, 2}, {0, 0, 0}, {0, -1, 0}, {3, 1, 1}};

    @Test
    void everyLayerHasTheRightGradientAlsoWhenWeightsAreUsedTwice() {
        Jobs.perform(job -> assertMatchFiniteDifferences(
                (weights, tape) -> {
                    SparseRows groups = SparseRows.of(GROUPS, job);
                    Tensor x = weights.matrix("x", 3, 5);
                    Tensor shared = weights.matrix("shared", 5, 5);
                    Tensor y = Layers.add(Layers.maxPool(groups, x, tape), x.mixedTimes(groups, shared, tape), tape);
                    y = Layers.relu(Layers.addBias(y, weights.bias("bias", 5), tape), tape);
                    y = y.select(new int[] {3, 0, 3, 1}, tape).dropout(0.2, 1, tape);
                    return Losses.crossEntropy(
                            Layers.normalize(y.times(shared, tape), tape), new int[] {0, 4, 2, 2}, job);
                },
                job));
    }

    @Test
    void anLstmOverJoinedRowsHasTheRightGradient() {
        Jobs.perform(job -> assertMatchFiniteDifferences(
                (weights, tape) -> {
                    Lstm lstm = new Lstm("lstm", 3, weights);
                    Tensor input = Layers.join(weights.matrix("x", 3, 2), new int[] {0, 1, 1, 2}, 2, tape);
                    Lstm.State state = lstm.step(input, lstm.start(2, tape), tape);
                    state = lstm.step(SparseSignal.oneHot(new int[] {3, 0}, 4), state, tape);
                    return Losses.crossEntropy(
                            Layers.linear("out", state.hidden(), 2, weights, tape), new int[] {0, 1}, job);
                },
                job));
    }

    @Test
    void tanhAndSigmoidHaveTheirTextbookValues() {
        Jobs.perform(job -> {
            for (int step = -200; step <= 200; step++) {
                double x = step / 10.0;
                Tensor input = Tensor.constant(new float[][] {{(float) x}});
                assertThat((double) Layers.tanh(input, new Tape(job)).values()[0][0])
                        .isCloseTo(Math.tanh(x), within(1e-4))
                        .isBetween(-1.0, 1.0);
                assertThat((double) Layers.sigmoid(input, new Tape(job)).values()[0][0])
                        .isCloseTo(1 / (1 + Math.exp(-x)), within(1e-4));
            }
        });
    }

    @Test
    void theContrastiveLossHasTheRightGradient() {
        Jobs.perform(job -> assertMatchFiniteDifferences(
                (weights, tape) -> Losses.contrastive(
                        weights.matrix("u", 4, 3), weights.matrix("v", 4, 3), weights.matrix("z", 6, 3), 2, 5, job),
                job));
    }

    @Test
    void lossesHaveTheirTextbookValues() {
        Jobs.perform(job -> {
            Tensor scores = Tensor.constant(new float[][] {{7, 7, 7}, {1000, 0, 0}});
            assertThat(Losses.crossEntropy(scores, new int[] {0, 1}, job))
                    .isCloseTo((Math.log(3) + 1000) / 2, within(1e-6));
            Tensor zero = Tensor.constant(new float[2][3]);
            assertThat(Losses.contrastive(zero, zero, zero, 2, 4, job))
                    .isCloseTo(-Math.log(0.2) - 4 * Math.log(0.8), within(1e-6));
        });
    }

    @Test
    void poolingTakesTheMaximumOfEachGroup() {
        Tensor x = Tensor.constant(new float[][] {{1, -5}, {-2, -3}, {0, -4}});
        float[][] maxima = Jobs.run(job -> Layers.maxPool(SparseRows.of(GROUPS, job), x, new Tape(job)))
                .values();
        assertThat(maxima).isDeepEqualTo(new float[][] {{1, -4}, {0, 0}, {-2, -3}, {1, -3}});
    }

    @Test
    void sparseInputGivesWhatDenseInputGives() {
        Jobs.perform(job -> {
            Tape tape = new Tape(job);
            float[][] mix = Matrices.random(2, 3, 1);
            float[][] weights = Matrices.random(3, 7, 2);
            float[][] chosen = {GROUPS[3], GROUPS[1], GROUPS[3]};
            for (Signal input : List.of(Tensor.constant(GROUPS), new SparseSignal(SparseRows.of(GROUPS, job)))) {
                Tensor product = input.select(new int[] {3, 1, 3}, tape)
                        .mixedTimes(SparseRows.of(mix, job), Tensor.constant(weights), tape);
                Matrices.assertClose(
                        product.values(),
                        Matrices.of(mix).mult(Matrices.of(chosen)).mult(Matrices.of(weights)),
                        1e-5);
            }
        });
    }

    @Test
    void dropoutHidesItsShareAndKeepsTheMean() {
        float[][] ones = new float[10_000][1];
        Arrays.stream(ones).forEach(row -> row[0] = 1);
        Jobs.perform(job -> {
            Tape tape = new Tape(job);
            for (Signal input : List.of(Tensor.constant(ones), new SparseSignal(SparseRows.of(ones, job)))) {
                float[][] kept = input.dropout(0.75, 1, tape)
                        .times(Tensor.constant(new float[][] {{1}}), tape)
                        .values();
                assertThat(Arrays.stream(kept).map(row -> row[0])).containsOnly(0f, 4f);
                // Four standard deviations.
                assertThat(Matrices.of(kept).elementSum() / ones.length).isCloseTo(1, within(0.07));
            }
        });
    }

    @Test
    void adamFollowsItsAlgorithmBox() {
        Jobs.perform(job -> {
            Weights weights = new Weights(1, job);
            Tensor weight = weights.matrix("w", 1, 1);
            Adam adam = new Adam(weights, 0.3, job);
            double expected = weight.values()[0][0];
            double mean = 0;
            double square = 0;
            for (int step = 1; step <= 50; step++) {
                float slope = (float) Math.sin(step);
                weight.addGradient(() -> new float[][] {{slope}}, job);
                adam.step(0.1);
                double penalized = slope + 0.3 * expected;
                mean = 0.9 * mean + 0.1 * penalized;
                square = 0.999 * square + 0.001 * penalized * penalized;
                expected -= 0.1
                        * (mean / (1 - Math.pow(0.9, step)))
                        / (Math.sqrt(square / (1 - Math.pow(0.999, step))) + 1e-8);
                assertThat((double) weight.values()[0][0]).isCloseTo(expected, within(1e-4));
            }
        });
    }
}
