package dev.kith.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.testing.Jobs;
import java.util.List;
import org.junit.jupiter.api.Test;

class FeaturesTest {
    @Test
    void aPropertyNamedLikeAColumnOfAnotherStaysApart() {
        Features list = Features.ofList("a", 2, new float[][] {{1, 2}});
        Features single = new Features(List.of("a[0]"), new float[][] {{3}});
        Features both = Jobs.run(job -> Features.joined(List.of(list, single), job));

        assertThat(Jobs.run(job -> both.of(List.of("a"), job)).rows()[0]).containsExactly(1, 2);
        assertThat(Jobs.run(job -> both.of(List.of("a[0]", "a"), job)).rows()[0])
                .containsExactly(3, 1, 2);
    }
}
