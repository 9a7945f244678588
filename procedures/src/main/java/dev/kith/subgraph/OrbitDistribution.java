package dev.kith.subgraph;

import static dev.kith.embed.structural.OrbitCounts.ORBITS;

import dev.kith.embed.structural.OrbitCounts;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;

/**
 * The graphlet degree distribution (Pržulj, Bioinformatics 2007): for each of the 15 orbits of up to four nodes, the
 * share of a subgraph's nodes that hold it 0, 1, 2 to 3, 4 to 7 times, and so on. Time that of {@link OrbitCounts}.
 *
 * <p>The paper has a bin for every count. Logarithmic bins give a fixed width, and since nothing is learned, the vectors
 * of different calls can be compared.
 */
public final class OrbitDistribution implements SubgraphEmbedder {
    static final Parameter<Integer> BINS = Parameter.integer("binCount", 2, 64)
            .withDefault(16)
            .describedAs("The columns for each orbit: for counts of 0, 1, 2 to 3, 4 to 7 and so on. The last takes all"
                    + " higher counts.");

    @Override
    public Declaration declaration() {
        return Declaration.of("orbits", Kind.ROLE, "graphlets")
                .describedAs("For each of the 15 positions in graphlets of up to 4 nodes, a histogram of how often the"
                        + " subgraph's nodes hold it. Vectors of different calls can be compared.")
                .citing("Pržulj: Biological network comparison using graphlet degree distribution, Bioinformatics 2007")
                .costing("O(m·arboricity), more where 4-cliques abound")
                .with(Trait.ORDER_INDEPENDENT)
                .taking(Subgraphs.PROPERTY, BINS);
    }

    @Override
    public long bytes(Size size, long count, Config config) {
        return ORBITS * size.nodes()
                + Math.max(
                        OrbitCounts.bytes(size),
                        Bytes.matrix(count + 2L * size.threads(), (long) ORBITS * config.get(BINS)));
    }

    @Override
    public float[][] embed(Subgraphs subgraphs, Config config, Job job) {
        int binCount = config.get(BINS);
        byte[][] bins = new byte[ORBITS][subgraphs.graph().nodeCount()];
        OrbitCounts.count(subgraphs.graph().simple(job), job, (node, counts) -> {
            for (int orbit = 0; orbit < ORBITS; orbit++) {
                int bits = Math.max(0, Math.getExponent(OrbitCounts.value(counts, orbit)) + 1);
                bins[orbit][node] = (byte) Math.min(binCount - 1, bits);
            }
        });
        return subgraphs.means(
                ORBITS * binCount,
                (node, histograms) -> {
                    for (int orbit = 0; orbit < ORBITS; orbit++) {
                        histograms[orbit * binCount + bins[orbit][node]]++;
                    }
                },
                job);
    }
}
