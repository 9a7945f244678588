package dev.kith.embed.structural;

import static dev.kith.embed.walk.RandomWalks.WALKS_PER_NODE;
import static dev.kith.embed.walk.RandomWalks.WALK_LENGTH;
import static dev.kith.method.CommonKeys.DIMENSION;

import dev.kith.embed.walk.SkipGram;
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

/**
 * struc2vec (Ribeiro, Saverese, Figueiredo, KDD 2017): skip-gram on walks that step between nodes with alike degrees
 * at each distance, however far apart they are. Time O(m·log n + n·log³ n) before training; memory O(n·(d + log n)).
 *
 * <p>Nodes with equal rings are one token, so they get one vector and walk only once. Tokens are numbered by their
 * rings and the seed is fixed, so neither the order of the nodes nor who is linked to whom reaches the walks. Training
 * is one epoch of negative sampling, not five of a hierarchical softmax. {@link DegreeRings} and {@link LayeredWalks}
 * say how they depart from the paper to be near-linear.
 */
public final class Struc2Vec implements Embedder {
    static final Parameter<Integer> MAX_DISTANCE = Parameter.integer("maxDistance", 0, DegreeRings.MAX_DEPTH)
            .withDefault(2)
            .describedAs("How many hops away degrees are still compared.");

    private static final long SEED = 2017;

    @Override
    public Declaration declaration() {
        return Declaration.of("struc2vec", Kind.ROLE, "feature-based walks")
                .describedAs(
                        "Skip-gram on walks between nodes that have alike degrees at each distance. Nodes that agree in all of these get one vector.")
                .citing(
                        "Ribeiro, Saverese, Figueiredo: struc2vec: Learning Node Representations from Structural Identity, KDD 2017")
                .costing("O(m·log n + n·log³ n + n·walks·length·window·d)")
                .with(Trait.ORDER_INDEPENDENT)
                .taking(MAX_DISTANCE, WALK_LENGTH, WALKS_PER_NODE)
                .taking(SkipGram.PARAMETERS);
    }

    @Override
    public void validate(Config config) {
        SkipGram.validate(config);
    }

    @Override
    public long bytes(Size size, Config config) {
        int depth = config.get(MAX_DISTANCE);
        long comparing = size.simpleCopyBytes() + DegreeRings.bytes(size, depth);
        long training = SkipGram.bytes(size.nodes(), config.get(WALK_LENGTH), size.threads(), config);
        return LayeredWalks.bytes(size.nodes(), depth) + 16 * size.nodes() + Math.max(comparing, training);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Classes classes = classes(input, config, job);
        float[][] vectors = SkipGram.train(classes.walks, config, SEED, job);
        return Embedding.of(config.get(DIMENSION), SharedVectors.spread(vectors, classes.ofNode, job));
    }

    /** What training needs, so that the rings can be freed before it. */
    private record Classes(int[] ofNode, LayeredWalks walks) {}

    private static Classes classes(Input input, Config config, Job job) {
        job.phase("collecting degrees");
        DegreeRings rings = new DegreeRings(input.graph().simple(job), config.get(MAX_DISTANCE), job);
        job.phase("comparing nodes");
        return new Classes(
                rings.classOfEachNode(),
                new LayeredWalks(rings, config.get(WALK_LENGTH), config.get(WALKS_PER_NODE), SEED, job));
    }
}
