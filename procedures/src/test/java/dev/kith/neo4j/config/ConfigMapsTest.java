package dev.kith.neo4j.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.method.Config;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConfigMapsTest {
    @Test
    void theStrictestProjectionLimitsTheThreadsUnlessTheConfigurationDoes() {
        List<Object> graphs = List.of("named", Map.of("concurrency", 3), Map.of("Concurrency", 2), Map.of());

        assertThat(ConfigMaps.concurrency(Config.DEFAULTS, graphs)).isEqualTo(2);
        assertThat(ConfigMaps.concurrency(Config.DEFAULTS.with(Keys.CONCURRENCY, 5), graphs))
                .isEqualTo(5);
    }
}
