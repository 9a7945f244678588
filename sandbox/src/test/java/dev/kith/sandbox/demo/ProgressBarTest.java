package dev.kith.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProgressBarTest {
    @Test
    void fillsInProportion() {
        assertThat(ProgressBar.render("kith.embed.write: training 40%"))
                .isEqualTo("  [############------------------] 40% training");
    }

    @Test
    void showsAStatusWithoutAPercentageAsItIs() {
        assertThat(ProgressBar.render("kith.embed.write: projecting")).isEqualTo("  kith.embed.write: projecting");
    }
}
