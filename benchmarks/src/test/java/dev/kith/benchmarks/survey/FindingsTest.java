package dev.kith.benchmarks.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.benchmarks.setup.Shape;
import dev.kith.benchmarks.survey.Findings.Delivery;
import dev.kith.benchmarks.survey.Findings.Growth;
import dev.kith.benchmarks.survey.Findings.Miss;
import dev.kith.benchmarks.survey.Findings.Scaling;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindingsTest {
    @Test
    void figuresAtTheirTargetsMissNothing() {
        assertThat(misses(new Scaling(5000, 2, 3.4, 2), new Growth(50_000, 2, 15, 11, 50, 100)))
                .isEmpty();
    }

    @Test
    void aMissTellsItsDistance() {
        assertThat(misses(new Scaling(5000, 2, 1.7, 2), new Growth(50_000, 2, 45, 44, 10, 100)))
                .containsExactly(
                        new Miss("threads", 2),
                        new Miss("growth", 3),
                        new Miss("memory growth", 4),
                        new Miss("loose estimate", 5));
        assertThat(misses(new Scaling(5000, 2, 4, 2), new Growth(50_000, 2, 10, 10, 150, 100)))
                .containsExactly(new Miss("over estimate", 1.5));
    }

    @Test
    void briefRunsAreNotJudged() {
        assertThat(misses(new Scaling(5000, 0.5, 0.5, 2), new Growth(50_000, 0.5, 45, 44, 10, 100)))
                .isEmpty();
    }

    private static List<Miss> misses(Scaling scaling, Growth growth) {
        return new Findings(1, scaling, growth, new Delivery(500, List.of(), List.of(), Shape.GRID, 1)).misses();
    }
}
