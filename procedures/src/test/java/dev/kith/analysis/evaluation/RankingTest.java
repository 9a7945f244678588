package dev.kith.analysis.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankingTest {
    @Test
    void theMeasuresFollowTheirDefinitionsAlsoWithTies() {
        Random random = new Random(1);
        for (int trial = 0; trial < 50; trial++) {
            float[] scores = new float[random.nextInt(3, 40)];
            for (int i = 0; i < scores.length; i++) {
                scores[i] = random.nextInt(1 + trial) * (random.nextBoolean() ? 1f : -1f);
            }
            int[] positives =
                    IntStream.range(0, scores.length).filter(i -> i % 3 == 0).toArray();
            double area = 0;
            double precision = 0;
            for (int p : positives) {
                area += IntStream.range(0, scores.length)
                        .filter(i -> i % 3 != 0)
                        .mapToDouble(i -> scores[p] > scores[i] ? 1 : scores[p] == scores[i] ? 0.5 : 0)
                        .average()
                        .orElseThrow();
                precision += IntStream.range(0, scores.length)
                        .filter(i -> scores[i] >= scores[p])
                        .map(i -> i % 3 == 0 ? 1 : 0)
                        .average()
                        .orElseThrow();
            }
            Ranking ranking = new Ranking(scores, i -> i % 3 == 0);
            assertThat(ranking.rocAuc().value()).isCloseTo(area / positives.length, within(1e-12));
            assertThat(ranking.averagePrecision()).isCloseTo(precision / positives.length, within(1e-12));
        }
    }

    @Test
    void oneLuckyPositiveIsNoEvidence() {
        float[] scores = new float[1000];
        Score guess = new Ranking(scores, i -> i == 0).rocAuc();
        scores[0] = 1;
        Score lucky = new Ranking(scores, i -> i == 0).rocAuc();
        assertThat(lucky.value()).isEqualTo(1);
        assertThat(lucky.clearlyBeats(guess)).isFalse();
    }

    /** That of the Mann-Whitney statistic, √((m + n + 1)/(12·m·n)). */
    @Test
    void theStandardErrorOfRandomScoresIsAsTheorySays() {
        Random random = new Random(1);
        float[] scores = new float[4000];
        IntStream.range(0, scores.length).forEach(i -> scores[i] = random.nextFloat());
        assertThat(new Ranking(scores, i -> i < 1000).rocAuc().standardError())
                .isCloseTo(Math.sqrt(4001.0 / (12 * 1000 * 3000)), within(0.0005));
    }
}
