package dev.kith.benchmarks.speed;

import dev.kith.benchmarks.setup.Dataset;
import dev.kith.benchmarks.setup.Plugin;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row of the speed table. {@code --only} selects it by its name. */
record SpeedRow(
        String name,
        String title,
        Dataset dataset,
        Target target,
        Map<Plugin, Work> work,
        @Nullable Figure figure) {

    SpeedRow(String name, String title, Dataset dataset, Target target, Work gds, Work kith) {
        this(name, title, dataset, target, Map.of(Plugin.GDS, gds, Plugin.KITH, kith), null);
    }

    SpeedRow(String name, String title, Dataset dataset, Target target, Work kith) {
        this(name, title, dataset, target, Map.of(Plugin.KITH, kith), null);
    }

    SpeedRow comparing(Figure compared) {
        return new SpeedRow(name, title, dataset, target, work, compared);
    }
}
