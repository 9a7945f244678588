package dev.kith.embed.walk;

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
import dev.kith.runtime.KithException;
import java.util.Arrays;

/**
 * CTDNE (Nguyen, Lee, Rossi, Ahmed, Koh, Kim, WWW 2018): skip-gram on walks along which time strictly rises. Time
 * O(n·walks·length·(window·d + log degree)), memory one n × d matrix and the relationships sorted by time.
 *
 * <p>The paper discards walks shorter than the window. On a sparse graph that is nearly all of them, and most nodes
 * would have no vector, so here every walk trains ({@link EventWalks}). Weights multiply each chance. Exponential
 * biases measure time against timeScale, and ranks among all relationships are read from a sample of them.
 */
public final class Ctdne implements Embedder {
    enum Bias {
        UNIFORM,
        LINEAR,
        EXPONENTIAL
    }

    static final Parameter<Bias> START_BIAS = Parameter.choice("startBias", Bias.class)
            .withDefault(Bias.UNIFORM)
            .describedAs(
                    "How a walk's first relationship is drawn: evenly, or favouring recent ones by rank or exponentially.");
    static final Parameter<Bias> STEP_BIAS = Parameter.choice("stepBias", Bias.class)
            .withDefault(Bias.UNIFORM)
            .describedAs(
                    "How a walk picks among later relationships: evenly, or favouring the soonest by rank or exponentially.");
    static final Parameter<Double> TIME_SCALE = Parameter.number("timeScale", 1e-9, 1000)
            .withDefault(0.1)
            .describedAs(
                    "The share of the graph's range of times over which an exponential bias changes by a factor of e.");
    static final Parameter<Integer> WALK_LENGTH = RandomWalks.WALK_LENGTH.describedAs("The most nodes in a walk.");
    static final Parameter<Integer> WALKS_PER_NODE = RandomWalks.WALKS_PER_NODE.describedAs(
            "The amount of training, in full-length walks a node. Walks that end early are made up for by more.");

    private static final int RANKED_TIMES = 1 << 14;

    @Override
    public Declaration declaration() {
        return Declaration.of("ctdne", Kind.COMMUNITY, "walks")
                .describedAs(
                        "Skip-gram on walks that only move forward in time. Each parallel relationship is an event of its own.")
                .citing(
                        "Nguyen, Lee, Rossi, Ahmed, Koh, Kim: Continuous-Time Dynamic Network Embeddings, WWW Companion 2018")
                .costing("O(n·walks·length·window·d)")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.NEEDS_TIMES)
                .taking(START_BIAS, STEP_BIAS, TIME_SCALE, WALK_LENGTH, WALKS_PER_NODE)
                .taking(SkipGram.PARAMETERS);
    }

    @Override
    public void validate(Config config) {
        SkipGram.validate(config);
        if (config.isGiven(TIME_SCALE)
                && config.get(START_BIAS) != Bias.EXPONENTIAL
                && config.get(STEP_BIAS) != Bias.EXPONENTIAL) {
            throw new KithException(
                    "timeScale has no effect unless startBias or stepBias is 'exponential'. Set one, or leave it out.");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        return EventWalks.bytes(size) + SkipGram.bytes(size.nodes(), config.get(WALK_LENGTH), size.threads(), config);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph();
        job.phase("sorting relationships by time");
        TemporalGraph timed = new TemporalGraph(graph.nodeCount(), input.relationships(), graph.isDirected(), job);
        float[][] rows = SkipGram.train(walks(timed, config, job), config, job);
        Unreached.warn(graph, rows, "Raise walksPerNode, or use an even startBias and weights.", job);
        return Embedding.of(config.get(DIMENSION), rows);
    }

    static Corpus walks(TemporalGraph graph, Config config, Job job) {
        double scale = config.get(TIME_SCALE);
        TemporalWalks.Preference start = switch (config.get(START_BIAS)) {
            case UNIFORM -> (node, arc) -> 0;
            case LINEAR -> byRankInTime(graph);
            case EXPONENTIAL -> (node, arc) -> graph.progress(arc) / scale;
        };
        TemporalWalks.Preference step = switch (config.get(STEP_BIAS)) {
            case UNIFORM -> (node, arc) -> 0;
            case LINEAR ->
                (node, arc) -> StrictMath.log(graph.end(node) - graph.firstAfter(node, Math.nextDown(graph.time(arc))));
            case EXPONENTIAL -> (node, arc) -> -graph.progress(arc) / scale;
        };
        return new EventWalks(graph, start, step, config.get(WALK_LENGTH), config.get(WALKS_PER_NODE), job);
    }

    /** An arc's rank is the number of arcs that are no later. */
    private static TemporalWalks.Preference byRankInTime(TemporalGraph graph) {
        double[] times = new double[Math.min(RANKED_TIMES, graph.arcCount())];
        Arrays.setAll(times, i -> graph.time((int) ((long) i * graph.arcCount() / times.length)));
        Arrays.sort(times);
        return (node, arc) ->
                StrictMath.log(Math.max(1, TemporalGraph.firstAbove(times, 0, times.length, graph.time(arc))));
    }
}
