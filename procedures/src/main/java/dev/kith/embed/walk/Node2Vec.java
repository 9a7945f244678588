package dev.kith.embed.walk;

import static dev.kith.embed.walk.RandomWalks.WALKS_PER_NODE;
import static dev.kith.embed.walk.RandomWalks.WALK_LENGTH;
import static dev.kith.method.CommonKeys.DIMENSION;

import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;

/**
 * node2vec (Grover, Leskovec, KDD 2016): skip-gram on walks that can be kept near their start or pushed away from it.
 * Time O(n·walks·length·window·d), memory one n × d matrix. {@link RandomWalks}, {@link PackedWalks} and
 * {@link SkipGram} say where they depart from the paper.
 */
public sealed class Node2Vec implements Embedder permits DeepWalk {
    public static final Parameter<Double> RETURN_FACTOR = Parameter.number("returnFactor", 0.001, 1000)
            .withDefault(1.0)
            .describedAs("The paper's p: above 1, a walk seldom steps straight back.");
    public static final Parameter<Double> IN_OUT_FACTOR = Parameter.number("inOutFactor", 0.001, 1000)
            .withDefault(1.0)
            .describedAs("The paper's q: above 1, a walk stays near where it came from.");

    @Override
    public Declaration declaration() {
        return Declaration.of("node2vec", Kind.COMMUNITY, "walks")
                .describedAs("Skip-gram on biased random walks. It captures communities, not roles, at every setting.")
                .citing("Grover, Leskovec: node2vec: Scalable Feature Learning for Networks, KDD 2016")
                .costing("O(n·walks·length·window·d)")
                .with(Trait.WEIGHTS, Trait.DIRECTION)
                .taking(WALK_LENGTH, WALKS_PER_NODE, RETURN_FACTOR, IN_OUT_FACTOR)
                .taking(SkipGram.PARAMETERS);
    }

    @Override
    public void validate(Config config) {
        SkipGram.validate(config);
    }

    @Override
    public long bytes(Size size, Config config) {
        return RandomWalks.bytes(size) + SkipGram.bytes(size.nodes(), config.get(WALK_LENGTH), size.threads(), config);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        float[][] rows = SkipGram.train(createWalks(input.graph(), config, job), config, job);
        Unreached.warn(
                input.graph(),
                rows,
                input.graph().isDirected()
                        ? "Some have only incoming ones: project the graph with orientation 'UNDIRECTED', or raise walksPerNode."
                        : "Raise walksPerNode.",
                job);
        return Embedding.of(config.get(DIMENSION), rows);
    }

    /** Only a directed graph has sinks, which end walks early and start none. */
    static Corpus createWalks(Graph graph, Config config, Job job) {
        int[] starts =
                Seeds.permutation(job.seed(), graph.nodeCount(), node -> !graph.isDirected() || graph.degree(node) > 0);
        RandomWalks walks = new RandomWalks(
                graph,
                starts,
                config.get(WALK_LENGTH),
                config.get(WALKS_PER_NODE),
                config.get(RETURN_FACTOR),
                config.get(IN_OUT_FACTOR),
                job);
        return graph.isDirected()
                ? new PackedWalks(walks, Unreached.findLinkedNodes(graph, job).cardinality(), job)
                : walks;
    }
}
