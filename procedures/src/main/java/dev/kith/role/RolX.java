package dev.kith.role;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Job;

/**
 * RolX (Henderson et al., KDD 2012): a non-negative factorization of ReFeX features, whose rank is chosen by
 * description length. Time that of ReFeX, plus O(n·f·r) for f features and r roles.
 *
 * <p>Departures: features are encoded as {@link RoleFeatures} and {@link Levels} say; the factors are fitted on a sample that does not
 * depend on node order and in which rare kinds of node weigh more, and every node is then solved against them; and
 * description length is modelled, not measured by Huffman coding,
 * so that it does not vary with the number of nodes or features.
 */
public final class RolX implements Method<Assignment> {
    public static final Parameter<Integer> ROLE_COUNT = Factorization.ROLE_COUNT;

    /** The most roles that a run with this configuration can give. */
    public static int mostRoles(Config config) {
        return config.find(ROLE_COUNT).orElse(Factorization.MAX_CHOSEN_RANK);
    }

    @Override
    public Declaration declaration() {
        return Declaration.of("rolx", Kind.ROLE, "feature factorization")
                .describedAs("Soft roles from recursive structural features. It chooses their number itself.")
                .citing("Henderson et al.: RolX: Structural Role Extraction and Mining in Large Graphs, KDD 2012")
                .costing("that of refex, and O(n·features·roles)")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT, Trait.TRANSFERS, Trait.SOFT)
                .taking(ROLE_COUNT, Factorization.MAX_DEPTH, FEATURE_PROPERTIES);
    }

    @Override
    public long bytes(Size size, Config config) {
        return Factorization.bytes(size, config);
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        return Factorization.roles(input, config, job, Factorization.Evidence::plain);
    }
}
