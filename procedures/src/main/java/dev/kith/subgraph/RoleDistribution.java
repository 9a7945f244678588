package dev.kith.subgraph;

import dev.kith.graph.Graph;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Kind;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.role.RolX;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The mean of a subgraph's memberships in the roles that {@link RolX} finds in all subgraphs together (Henderson et al.,
 * KDD 2012). A last column holds the share of nodes that have no role, so each vector adds up to 1. Time that of RolX.
 */
public final class RoleDistribution implements SubgraphEmbedder {
    private static final RolX ROLES = new RolX();

    @Override
    public Declaration declaration() {
        return Declaration.of("roles", Kind.ROLE, "feature factorization")
                .describedAs("The share of a subgraph's nodes in each role that rolx finds, and last the share of those"
                        + " that are isolated and have none.")
                .citing(ROLES.declaration().citation())
                .costing(ROLES.declaration().cost())
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT)
                .taking(Subgraphs.PROPERTY)
                .taking(ROLES.declaration().parameters());
    }

    @Override
    public long bytes(Size size, long count, Config config) {
        // The result is made when the features are gone, and is smaller than they were.
        return ROLES.bytes(size, config)
                + Bytes.matrix(count, config.find(RolX.ROLE_COUNT).orElse(0));
    }

    @Override
    public float[][] embed(Subgraphs subgraphs, Config config, Job job) {
        Assignment roles = hasStructure(subgraphs)
                ? ROLES.run(subgraphs, config, job)
                : new Assignment(0, new int[0], new float[subgraphs.graph().nodeCount()][], Map.of());
        float[] @Nullable [] memberships = Objects.requireNonNull(roles.memberships());
        int none = config.find(RolX.ROLE_COUNT).orElse(roles.count());
        return subgraphs.means(
                none + 1,
                (node, shares) -> {
                    if (memberships[node] == null) {
                        shares[none]++;
                        return;
                    }
                    for (int role = 0; role < roles.count(); role++) {
                        shares[role] += memberships[node][role];
                    }
                },
                job);
    }

    private static boolean hasStructure(Subgraphs subgraphs) {
        Graph graph = subgraphs.graph();
        return IntStream.range(0, graph.nodeCount())
                .anyMatch(node -> graph.degree(node) > (graph.loopWeight(node) > 0 ? 1 : 0)
                        || !Vectors.isZero(subgraphs.features().rows()[node]));
    }
}
