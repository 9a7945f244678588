package dev.kith.method;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.graph.Features;
import dev.kith.linalg.Dense;
import dev.kith.registry.Recipes;
import dev.kith.runtime.Bytes;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecipeTest {
    private static final Recipe FEATURES = Recipes.of("features").with(CommonKeys.FEATURE_PROPERTIES, "x");

    @Test
    void reservesACopyOfTheFeaturesOnlyWhereItTakesSomeOfThem() {
        Size size = new Size(1000, 5000, false, false, 16, 1);
        long own = FEATURES.method().bytes(size, FEATURES.config());

        assertThat(FEATURES.bytes(size, List.of("x"))).isEqualTo(own);
        assertThat(FEATURES.bytes(size, List.of("x", "y"))).isEqualTo(own + Bytes.matrix(1000, 16));
    }

    @Test
    void whatIsIgnoredIsToldByThePartThatIgnoresIt() {
        TestGraph graph = Graphs.karate().asDirected().withRandomWeights(1);
        Recipe joined = Recipes.concat(List.of(Recipes.of("degree"), FEATURES, Recipes.of("orbits")));

        List<String> warnings = Jobs.run(job -> {
            Features features = Features.ofList("x", 2, Dense.uniform(34, 2, 1, 1, job));
            joined.run(TestGraph.input(graph.build(job), features), job);
            return job.warnings();
        });

        assertThat(warnings).hasSize(2).allMatch(warning -> warning.startsWith("orbits "));
    }
}
