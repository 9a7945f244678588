package dev.kith.subgraph;

import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;

/** A method that gives each subgraph a vector, also one that has a single node or no relationship. */
public interface SubgraphEmbedder extends Method<float[][]> {
    /** The method's own work. Callers use {@link #vectors}. */
    float[][] embed(Subgraphs subgraphs, Config config, Job job);

    /** An upper bound on the heap that {@link #vectors} holds at once, for {@code count} subgraphs of this total size. */
    long bytes(Size size, long count, Config config);

    /** Embeds, and makes sure that the result is no silent nonsense. */
    default float[][] vectors(Subgraphs subgraphs, Config config, Job job) {
        if (subgraphs.graph().arcCount() == 0) {
            job.warn("No relationship joins two nodes of one subgraph. Check subgraphProperty.");
        }
        float[][] rows = embed(subgraphs, config, job);
        for (int subgraph = 0; subgraph < rows.length; subgraph++) {
            job.checkEvery(subgraph);
            if (!Double.isFinite(Vectors.length(rows[subgraph]))) {
                throw new KithException(
                        "%s overflowed. Lower its learning rate.", declaration().name());
            }
        }
        return rows;
    }

    /** Before the subgraphs are known, each node may be one. */
    @Override
    default long bytes(Size size, Config config) {
        return Subgraphs.bytes(size) + bytes(size, size.nodes(), config);
    }

    @Override
    default float[][] run(Input input, Config config, Job job) {
        return vectors(Subgraphs.of(input, config, job), config, job);
    }
}
