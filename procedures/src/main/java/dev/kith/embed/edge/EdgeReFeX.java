package dev.kith.embed.edge;

import dev.kith.embed.structural.Feature;
import dev.kith.embed.structural.ReFeX;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.List;

/**
 * Recursive edge features (Ahmed, Rossi, Willke, Zhou 2017): {@link EdgeShapes}, then their sums, means and maxima over
 * adjacent edges, generation by generation, pruned as in {@link ReFeX}. Time that of counting orbits, plus O(m·f²) for
 * f features.
 *
 * <p>Departures: of the orbits, only the triangle, the 4-cycle and the 4-clique are base features, since the others
 * mostly repeat sums of degrees and triangles; the output is ln(1 + value); and direction is dropped.
 */
public final class EdgeReFeX implements Embedder {
    static final Parameter<Integer> MAX_DEPTH = Parameter.integer("maxDepth", 0, 5)
            .withDefault(2)
            .describedAs("The most generations of sums, means and maxima; each may triple the number of features.");

    @Override
    public Declaration declaration() {
        return Declaration.of("refex", Kind.ROLE, "recursive features")
                .describedAs("Degrees, triangles, 4-cycles and 4-cliques at a relationship, with their sums, means and"
                        + " maxima over adjacent ones. Columns have names.")
                .citing("Ahmed, Rossi, Willke, Zhou: Edge Role Discovery via Higher-Order Structures, PAKDD 2017")
                .costing("that of orbits, and O(m·features²)")
                .with(Trait.WEIGHTS, Trait.ORDER_INDEPENDENT)
                .taking(MAX_DEPTH);
    }

    @Override
    public long bytes(Size size, Config config) {
        long width = EdgeShapes.width(size) * ((long) Math.pow(3, config.get(MAX_DEPTH) + 1) - 1) / 2;
        long columns =
                EdgeShapes.edgeBytes(size) + AdjacentEdges.BYTES_PER_NODE * size.nodes() + 4 * width * size.edges();
        long binning = (width + 4L * size.threads()) * size.edges();
        return Math.max(EdgeShapes.bytes(size), columns + Math.max(binning, Bytes.matrix(size.edges(), width)));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        EdgeShapes shapes = EdgeShapes.of(input.graph(), job);
        AdjacentEdges adjacent = new AdjacentEdges(shapes.edges(), job);
        List<Feature> features =
                ReFeX.recurse(shapes.features(), adjacent::aggregates, config.get(MAX_DEPTH), input.model(), job);
        return Embedding.named(features.stream().map(Feature::name).toList(), ReFeX.logRows(features, job));
    }
}
