package dev.kith.embed.other;

import dev.kith.graph.Features;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.stream.IntStream;

/** The node properties themselves: the baseline that an embedding has to beat, and a part for {@link Concat}. */
public final class RawFeatures implements Embedder {
    @Override
    public Declaration declaration() {
        return Declaration.of("features", Kind.OTHER, "properties")
                .describedAs("The featureProperties side by side, as 32-bit floats. An absent value becomes the mean.")
                .citing("The baseline of Shchur et al.: Pitfalls of Graph Neural Network Evaluation, 2018")
                .costing("O(n·d)")
                .with(Trait.NEEDS_FEATURES, Trait.READS_NO_RELATIONSHIPS)
                .taking(CommonKeys.FEATURE_PROPERTIES);
    }

    @Override
    public long bytes(Size size, Config config) {
        return Bytes.matrix(size.nodes(), size.featureWidth());
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Features features = input.features();
        float[][] rows = new float[input.graph().nodeCount()][];
        int[] offsetColumns = IntStream.range(0, features.width())
                .filter(k -> features.columns().get(k).origin() != 0)
                .toArray();
        job.phase("copying features");
        job.forEach(rows.length, 64 + features.width(), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = features.rows()[node].clone();
                for (int k : offsetColumns) {
                    rows[node][k] = features.columns().get(k).addOrigin(rows[node][k]);
                }
            }
        });
        return Embedding.named(features.names(), rows);
    }
}
