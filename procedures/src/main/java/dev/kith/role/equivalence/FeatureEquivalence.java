package dev.kith.role.equivalence;

import dev.kith.graph.Categories;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.Optional;

/** Feature-based structural equivalence (Rossi, Ahmed 2015): nodes whose {@link FeatureRows} are equal. O(m + n·f). */
public final class FeatureEquivalence implements Equivalence {
    @Override
    public Declaration declaration() {
        return Declaration.of("featureEquivalence", Kind.ROLE, "equivalence")
                .describedAs("Nodes share a role if their features are exactly equal, or absent on both."
                        + FeatureRows.DEFAULTS)
                .citing("Rossi, Ahmed: Role Discovery in Networks, TKDE 2015")
                .costing("O(m + n·features)")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT)
                .taking(CommonKeys.FEATURE_PROPERTIES, CommonKeys.EMBEDDING_PROPERTY);
    }

    @Override
    public void validate(Config config) {
        FeatureRows.validate(config);
    }

    @Override
    public long bytes(Size size, Config config) {
        return FeatureRows.bytes(size, config);
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        return Alike.largestFirst(classes(FeatureRows.of(input, config, job), job));
    }

    @Override
    public Optional<Witness> verify(Input input, Categories roles, Config config, Job job) {
        FeatureRows features = FeatureRows.of(input, config, job);
        return Witness.ofSplitRole(roles, classes(features, job), features::describeDifference);
    }

    private static int[] classes(FeatureRows features, Job job) {
        int[] classes = Alike.numbers(features.distinct(job));
        Arrays.setAll(classes, node -> features.rows()[node] == null ? Assignment.NONE : classes[node]);
        return classes;
    }
}
