package dev.kith.role.edge;

import dev.kith.embed.edge.AdjacentEdges;
import dev.kith.embed.edge.EdgeShapes;
import dev.kith.linalg.Dense;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.role.Factorization;
import dev.kith.role.RolX;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;

/**
 * Edge roles (Ahmed, Rossi, Willke, Zhou 2017): a non-negative factorization of edge features, whose rank is chosen by
 * description length. Time that of counting edge orbits, plus O(m·r²) for r roles.
 *
 * <p>Departures: the features are the fixed few of {@link EdgeRoleFeatures}; and, as in {@link RolX}, the factors are
 * fitted on a sample that does not depend on node order, and description length is modelled rather than measured.
 */
public final class EdgeRoles implements Method<Assignment> {
    @Override
    public Declaration declaration() {
        return Declaration.of("rolx", Kind.ROLE, "feature factorization")
                .describedAs(
                        "Soft roles of relationships, such as bridge, spoke or clique edge. It chooses their number itself.")
                .citing("Ahmed, Rossi, Willke, Zhou: Edge Role Discovery via Higher-Order Structures, PAKDD 2017")
                .costing("that of orbits, and O(m·roles²)")
                .with(Trait.WEIGHTS, Trait.ORDER_INDEPENDENT, Trait.SOFT)
                .taking(RolX.ROLE_COUNT);
    }

    @Override
    public long bytes(Size size, Config config) {
        long columns = EdgeRoleFeatures.MAX_COLUMNS;
        long rows = Bytes.matrix(size.edges(), columns);
        long describing = EdgeShapes.edgeBytes(size)
                + AdjacentEdges.BYTES_PER_NODE * size.nodes()
                + 4L * (columns + 3) * size.edges();
        long assigning = Factorization.bytes(size.edges(), columns, size.threads(), config);
        return Math.max(EdgeShapes.bytes(size), rows + Math.max(describing, assigning));
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        float[][] rows = EdgeRoleFeatures.rows(input.graph(), job);
        return Factorization.assign(
                rows, new EdgeRoleFeatures(Dense.width(rows)), Factorization.Evidence::plain, input, config, job);
    }
}
