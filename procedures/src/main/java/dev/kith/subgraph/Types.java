package dev.kith.subgraph;

import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.List;

/** What sort of thing each node is, such as an atom's element. */
final class Types {
    static final Parameter<String> PROPERTY = Parameter.text("typeProperty")
            .describedAs("Tells nodes apart by this property, of any type. Those that lack it are of one more type.");
    static final Parameter<Boolean> USE_LABELS =
            Parameter.flag("useLabels").describedAs("Tells nodes apart by their labels.");
    static final List<Parameter<?>> KEYS = List.of(PROPERTY, USE_LABELS);

    private Types() {}

    /** A hash for each node, the same for nodes of one type. */
    static long[] of(Input input, Config config, Job job) {
        long[] hashes = new long[input.graph().nodeCount()];
        config.find(PROPERTY)
                .map(input::categories)
                .ifPresent(types -> Arrays.setAll(hashes, node -> Seeds.mix(0, types.groups()[node])));
        if (config.get(USE_LABELS)) {
            input.labels().nodesByLabel().forEach((label, holders) -> {
                job.check();
                long hash = label.chars().asLongStream().reduce(1, Seeds::mix);
                holders.stream().forEach(node -> hashes[node] += hash);
            });
        }
        return hashes;
    }
}
