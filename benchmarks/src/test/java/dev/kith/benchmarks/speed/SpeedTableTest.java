package dev.kith.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.benchmarks.setup.Plugin;
import dev.kith.benchmarks.speed.Stopwatch.Measurement;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SpeedTableTest {
    private static final Set<Plugin> BOTH = EnumSet.allOf(Plugin.class);

    @Test
    void theTargetDependsOnTheVectorModule() {
        Measurement gds = new Measurement(50, Double.NaN);
        Measurement kith = new Measurement(10, Double.NaN);

        assertThat(cells("node2vec", true, gds, kith)).endsWith("50.0 s", "10.0 s", "5.00×", "10×", "**missed**");
        assertThat(cells("node2vec", false, gds, kith)).endsWith("5.00×", "4×", "met");
    }

    @Test
    void speedDoesNotExcuseAWorseResult() {
        Measurement gds = new Measurement(9, 0.7);

        assertThat(cells("leiden", true, gds, new Measurement(1, 0.697))).endsWith("met");
        assertThat(cells("leiden", true, gds, new Measurement(1, 0.696))).endsWith("**missed** (modularity)");
        assertThat(cells("kmeans", true, gds, new Measurement(1, 0.701)))
                .endsWith("**missed** (mean distance to centroid)");
    }

    @Test
    void withoutGdsOnlyAnAbsoluteTargetGetsAVerdict() {
        Measurement kith = new Measurement(0.012, Double.NaN);

        assertThat(cells("fastRP", true, null, kith)).endsWith("-", "12 ms", "-", "3×", "-");
        assertThat(cells("karate", true, null, kith)).endsWith("under 50 ms", "met");
    }

    private static String[] cells(String name, boolean vectorModule, Measurement gds, Measurement kith) {
        SpeedRow row = SpeedRows.all(BOTH).stream()
                .filter(each -> each.name().equals(name))
                .findAny()
                .orElseThrow();
        return new SpeedTable(BOTH, 3, vectorModule).cells(row, gds, kith);
    }
}
