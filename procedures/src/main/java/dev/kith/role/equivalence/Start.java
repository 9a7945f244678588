package dev.kith.role.equivalence;

import dev.kith.graph.Categories;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;

/** The partition that an equivalence refines: nodes that it keeps apart never share a role. */
final class Start {
    static final Parameter<String> SEED_PROPERTY = Parameter.text("seedProperty")
            .describedAs("Only nodes that agree in this property, of any type, or that both lack it share a role.");
    static final Parameter<Boolean> USE_LABELS =
            Parameter.flag("useLabels").describedAs("Only nodes with the same labels share a role.");

    private Start() {}

    static boolean isGiven(Config config) {
        return config.isGiven(SEED_PROPERTY) || config.get(USE_LABELS);
    }

    static Partition of(Input input, Config config, Job job) {
        Partition partition = new Partition(input.graph().nodeCount());
        config.find(SEED_PROPERTY)
                .ifPresent(property ->
                        partition.splitEach(input.categories(property).members()));
        if (config.get(USE_LABELS)) {
            for (BitSet holders : input.labels().nodesByLabel().values()) {
                int[] nodes = holders.stream().toArray();
                long[] cells = Arrays.stream(nodes).mapToLong(partition::cellOf).toArray();
                partition.splitEach(Alike.group(cells, (a, b) -> true, job), item -> nodes[item]);
            }
        }
        return partition;
    }

    static Optional<Witness> verify(Partition start, Categories roles) {
        return Witness.ofSplitRole(
                roles, start.cells(), (first, second) -> "The two nodes differ in seedProperty or in their labels.");
    }
}
