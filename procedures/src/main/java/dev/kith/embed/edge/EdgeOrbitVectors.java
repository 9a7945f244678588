package dev.kith.embed.edge;

import static dev.kith.embed.structural.EdgeOrbits.ORBITS;

import dev.kith.embed.structural.EdgeOrbits;
import dev.kith.embed.structural.Orbits;
import dev.kith.graph.Edges;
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
import java.util.OptionalInt;

/** The counts of {@link EdgeOrbits} as a vector for each edge, exact and in the time of counting them. */
public final class EdgeOrbitVectors implements Embedder {
    static final Parameter<Boolean> RAW = Orbits.RAW;

    @Override
    public Declaration declaration() {
        return Declaration.of("orbits", Kind.ROLE, "graphlets")
                .describedAs(
                        "Counts how often a relationship holds each of the 12 positions in subgraphs of 3 and 4 nodes.")
                .citing("Ahmed, Neville, Rossi, Duffield: Efficient Graphlet Counting for Large Networks, ICDM 2015")
                .costing("O(m·arboricity), more where 4-cliques abound")
                .with(Trait.ORDER_INDEPENDENT)
                .taking(RAW);
    }

    @Override
    public OptionalInt width(Config config) {
        return OptionalInt.of(ORBITS);
    }

    @Override
    public boolean givesCounts(Config config) {
        return config.get(RAW);
    }

    @Override
    public long bytes(Size size, Config config) {
        return EdgeShapes.countingBytes(size)
                + Bytes.matrix(size.edges(), ORBITS)
                + (config.get(RAW) ? Bytes.matrix(size.edges(), 2 * ORBITS) : 0);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Edges edges = Edges.of(input.graph(), job);
        float[][] rows = new float[edges.count()][];
        long[][] exact = config.get(RAW) ? new long[rows.length][] : null;
        EdgeOrbits.count(edges.graph().simple(job), job, (source, target, arc, counts) -> {
            int edge = edges.between(source, target);
            rows[edge] = new float[ORBITS];
            for (int orbit = 0; orbit < ORBITS; orbit++) {
                rows[edge][orbit] = (float) Math.log(1.0 + (double) counts[orbit]);
            }
            if (exact != null) {
                exact[edge] = counts.clone();
            }
        });
        return new Embedding(ORBITS, rows, EdgeOrbits.NAMES, exact);
    }
}
