package dev.kith.embed.walk;

import static dev.kith.embed.walk.RandomWalks.WALKS_PER_NODE;
import static dev.kith.embed.walk.RandomWalks.WALK_LENGTH;
import static dev.kith.method.CommonKeys.DIMENSION;

import dev.kith.graph.Graph;
import dev.kith.linalg.GaussianMixture;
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
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.Objects;

/**
 * ComE (Cavallari, Zheng, Cai, Chang, Cambria, CIKM 2017) and ComE+ (Cavallari, Cambria, Cai, Chang, Zheng, IEEE CIM
 * 2019): vectors and Gaussian communities that improve each other. After skip-gram on walks, each round fits a
 * {@link GaussianMixture}, trains on edges, pulls each vector towards its communities, and trains on walks again. Time
 * O(n·d·(walks·length·window + rounds·k)), memory one n × d matrix.
 *
 * <p>Covariances are diagonal. The mixture sees directions alone, as a vector's length mostly tells its degree. The
 * pull is one Newton step of size beta, in place of many clipped gradient steps, so it needs no tuning to the scale of
 * the vectors. A round has a quarter of the first walks, and the first training has no separate pass over edges.
 */
public final class ComE implements Embedder {
    public static final Parameter<Integer> K = Parameter.integer("k", 1, 1000)
            .describedAs("The number of communities. By default it is inferred, as in ComE+.");
    public static final Parameter<Integer> MAX_COMMUNITIES = Parameter.integer("maxCommunities", 1, 1000)
            .withDefault(50)
            .describedAs("The most communities to infer when k is not given.");
    static final Parameter<Integer> ROUNDS = Parameter.integer("rounds", 1, 100)
            .withDefault(2)
            .describedAs("How often communities are fitted and the vectors trained towards them.");
    static final Parameter<Double> ALPHA = Parameter.number("alpha", 0.001, 1)
            .withDefault(0.1)
            .describedAs("The step size on walks in a round, as a share of that on single relationships.");
    static final Parameter<Double> BETA = Parameter.number("beta", 0, 1)
            .withDefault(0.1)
            .describedAs("The share of the way to the centre of its communities that a vector moves in a round.");

    /** The walks of a round are fewer by this factor than the first. */
    private static final int ROUND_DIVISOR = 4;

    @Override
    public Declaration declaration() {
        return Declaration.of("comE", Kind.COMMUNITY, "walks")
                .describedAs(
                        "Skip-gram vectors that are drawn towards Gaussian communities, which are learned with them.")
                .citing("Cavallari, Zheng, Cai, Chang, Cambria: Learning Community Embedding with Community Detection"
                        + " and Node Embedding on Graphs, CIKM 2017")
                .costing("O(n·d·(walks·length·window + rounds·k))")
                .with(Trait.WEIGHTS)
                .taking(K, MAX_COMMUNITIES, ROUNDS, ALPHA, BETA, WALK_LENGTH, WALKS_PER_NODE)
                .taking(SkipGram.PARAMETERS);
    }

    @Override
    public void validate(Config config) {
        SkipGram.validate(config);
        if (config.isGiven(K) && config.isGiven(MAX_COMMUNITIES)) {
            throw new KithException(
                    "k fixes the number of communities, so maxCommunities has no effect. Give only one of them.");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        int length = Math.max(ArcSamples.LENGTH, config.get(WALK_LENGTH));
        Size undirected = new Size(size.nodes(), size.edges(), false, size.weighted(), 0, size.threads());
        return size.undirectedCopyBytes()
                + RandomWalks.bytes(undirected)
                + ArcSamples.bytes(undirected)
                + SkipGram.bytes(size.nodes(), length, size.threads(), config)
                + GaussianMixture.bytes(size.nodes(), config.get(DIMENSION), mostCommunities(config), size.threads());
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        int length = config.get(WALK_LENGTH);
        int walks = config.get(WALKS_PER_NODE);
        float[][] vectors = SkipGram.train(new RandomWalks(graph, length, walks, 1, 1, job), config, job);
        if (Arrays.stream(vectors).allMatch(Objects::isNull)) {
            return Embedding.of(config.get(DIMENSION), vectors);
        }
        int fewerWalks = Math.max(1, walks / ROUND_DIVISOR);
        Corpus roundWalks = new RandomWalks(graph, length, fewerWalks, 1, 1, job);
        Corpus edges = ArcSamples.ofEdges(graph, graph.edgeCount(), job);
        for (int round = 0; round < config.get(ROUNDS); round++) {
            long seed = Seeds.mix(job.seed(), -2 - round);
            GaussianMixture communities = communities(vectors, config, job);
            SkipGram.refine(vectors, edges, SkipGram.adjacentOnly(config), seed, job);
            job.phase("pulling towards communities");
            communities.pull(vectors, config.get(BETA), job);
            SkipGram.refine(vectors, roundWalks, slower(config), Seeds.mix(seed, -2), job);
        }
        return Embedding.of(config.get(DIMENSION), vectors);
    }

    /** The mixture that a configuration asks for, of vectors of which one at least is not null. */
    public static GaussianMixture communities(float[][] vectors, Config config, Job job) {
        return GaussianMixture.fit(vectors, mostCommunities(config), !config.isGiven(K), job);
    }

    public static int mostCommunities(Config config) {
        return config.find(K).orElse(config.get(MAX_COMMUNITIES));
    }

    private static Config slower(Config config) {
        double alpha = config.get(ALPHA);
        return config.with(
                        SkipGram.INITIAL_RATE, Math.max(SkipGram.MIN_RATE, alpha * config.get(SkipGram.INITIAL_RATE)))
                .with(SkipGram.FINAL_RATE, alpha * config.get(SkipGram.FINAL_RATE));
    }
}
