package dev.kith.analysis.alignment;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.linalg.NearestRows;
import dev.kith.linalg.Ranking;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.model.Model;
import dev.kith.registry.Recipes;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * REGAL (Heimann, Shen, Safavi, Koutra, CIKM 2018): both graphs are embedded by role in one space, and a source's first
 * candidates are the targets nearest to it. {@link RefiNA} then refines them. Time that of the embeddings and of
 * {@link NearestRows#search}, plus O(rounds·m·hubDegree) at worst; memory O(n·d + m).
 *
 * <p>Departures: any role method that transfers may embed, and its model is learned on the first graph alone.
 * Attributes stand beside the embedding, and count in every round. Nodes whose {@link Colours} agree exactly need no
 * embedding. Matches are one to one. As in the paper, direction and weights are ignored.
 */
public final class Regal implements Aligner {
    public static final Parameter<Recipe> EMBEDDING = Recipe.parameter("embedding")
            .describedAs("For regal: the role method that finds the first candidates, as a map for kith.embed. It must"
                    + " transfer. By default signature; the paper's is {method: 'xNetMF'}.");
    public static final Parameter<List<String>> CATEGORY_PROPERTIES = Parameter.text("categoryProperties")
            .list(64)
            .withDefault(List.of())
            .describedAs("For regal: node properties of any type whose values are equal or not. Nodes may lack them.");
    public static final Parameter<Double> ATTRIBUTE_GAMMA = Parameter.number("attributeGamma", 1e-3, 10)
            .withDefault(1.0)
            .describedAs(
                    "For regal: how much properties count. One that differs divides a score by about e to this power.");
    public static final Parameter<Integer> MAX_ITERATIONS = Parameter.integer("maxIterations", 1, 10_000)
            .withDefault(40)
            .describedAs("For regal: the most rounds of refinement. What is known spreads by one hop a round.");
    public static final Parameter<Integer> HUB_DEGREE = Parameter.integer("hubDegree", 1, 1_000_000)
            .withDefault(128)
            .describedAs("For regal: a node proposes at most this many of its neighbours as candidates in a round.");

    public static final List<Parameter<?>> KEYS =
            List.of(EMBEDDING, CATEGORY_PROPERTIES, ATTRIBUTE_GAMMA, MAX_ITERATIONS, HUB_DEGREE);

    /** Signature describes a node by 30 numbers, so longer vectors would only slow the search. */
    private static final int DEFAULT_DIMENSION = 32;

    private static final int MAX_WIDTH = 4096;

    /** A squared distance below this is rounding. */
    private static final float NO_DISTANCE = 1e-9f;

    private final Config config;
    private final Recipe recipe;
    private final List<Pair> known;

    public Regal(Config config) {
        this(config, List.of());
        Declaration method = recipe.method().declaration();
        if (method.kind() != Kind.ROLE || !method.has(Trait.TRANSFERS)) {
            throw new KithException(
                    "The vectors of %s cannot be compared between graphs. For embedding, choose a role method that"
                            + " transfers, such as signature or xNetMF.",
                    method.name());
        }
        if (!recipe.config().get(FEATURE_PROPERTIES).isEmpty()) {
            throw new KithException("Move featureProperties out of embedding: kith.align compares them itself.");
        }
        if (config.isGiven(ATTRIBUTE_GAMMA)
                && !config.isGiven(FEATURE_PROPERTIES)
                && !config.isGiven(CATEGORY_PROPERTIES)) {
            throw new KithException(
                    "attributeGamma has no effect without featureProperties or categoryProperties. Name some, or drop it.");
        }
    }

    private Regal(Config config, List<Pair> known) {
        this.config = config;
        this.known = known;
        recipe = config.find(EMBEDDING)
                .orElseGet(() -> Recipes.of("signature").with(CommonKeys.DIMENSION, DEFAULT_DIMENSION));
    }

    /** With pairs that are certain. No node may stand in two of them. */
    public Regal knowing(List<Pair> pairs) {
        return new Regal(config, pairs);
    }

    private int candidates() {
        return config.find(TOP_K).orElse(1);
    }

    @Override
    public long bytes(Size a, Size b) {
        long nodes = a.nodes() + b.nodes();
        int attributes = Attributes.width(
                a.featureWidth(), config.get(CATEGORY_PROPERTIES).size());
        // Where the width follows from the graph, the method's own estimate bounds it.
        int width = recipe.width().orElseGet(() -> (int) Math.min(MAX_WIDTH, recipe.bytes(a) / (4 * a.nodes() + 4)))
                + attributes;
        long ordering = a.simpleCopyBytes() + b.simpleCopyBytes() + Colours.bytes(nodes);
        long embedding = Bytes.matrix(a.nodes(), width)
                + Math.max(recipe.bytes(a), recipe.bytes(b) + Bytes.matrix(b.nodes(), width));
        long searching =
                Bytes.matrix(nodes, width) + NearestRows.bytes(a.nodes(), b.nodes(), width, RefiNA.WIDTH, a.threads());
        long refining = RefiNA.bytes(a.nodes(), b.nodes(), a.threads()) + 2 * Ranking.bytes(a.nodes(), candidates());
        return Bytes.matrix(nodes, attributes)
                + Side.bytes(a)
                + Side.bytes(b)
                + Ranking.bytes(a.nodes(), RefiNA.WIDTH)
                + Math.max(Math.max(ordering, embedding), Math.max(searching, refining));
    }

    @Override
    public Ranking align(Input a, Input b, Job job) {
        if (List.of(a.graph(), b.graph()).stream().anyMatch(graph -> graph.isDirected() || graph.isWeighted())) {
            job.warn("regal refines its pairs without direction and weights.");
        }
        List<Side> sides = sides(a, b, job);
        Side sources = sides.get(0);
        Side targets = sides.get(1);

        Matching matching = new Matching(sources.count(), targets.count());
        BitSet given = addKnown(sources, targets, matching);
        Ranking weights = new Ranking(sources.count(), RefiNA.WIDTH);
        addEquallyColoured(sources, targets, matching, weights, job);
        IntPredicate isOpen = source -> weights.size(source) == 0;
        if (IntStream.range(0, sources.count()).anyMatch(isOpen)) {
            Model model = Model.blank();
            float[][] queries = vectors(a, b, model, sources, isOpen, job);
            float[][] rows =
                    vectors(b, a, Model.read(model.text()), targets, target -> !matching.hasTarget(target), job);
            job.phase("finding the first candidates");
            addNearest(NearestRows.search(queries, rows, RefiNA.WIDTH, job), weights, job);
        }

        RefiNA refinement = new RefiNA(sources, targets, config.get(HUB_DEGREE), job);
        refinement.complete(matching, weights, config.get(MAX_ITERATIONS));
        IntPredicate isFixed = config.isGiven(TOP_K) ? given::get : source -> true;
        return asInInput(refinement.score(matching, candidates(), isFixed), sources, targets, job);
    }

    private List<Side> sides(Input a, Input b, Job job) {
        Attributes attributes = Attributes.of(a, b, config.get(CATEGORY_PROPERTIES), config.get(ATTRIBUTE_GAMMA), job);
        Graph simpleA = a.graph().simple(job);
        Graph simpleB = b.graph().simple(job);
        Colours colours = Colours.of(simpleA, simpleB, attributes, known, job);
        return List.of(
                Side.of(simpleA, colours.ofA(), attributes.ofA(), Seeds.mix(job.seed(), 0), job),
                Side.of(simpleB, colours.ofB(), attributes.ofB(), Seeds.mix(job.seed(), 1), job));
    }

    /** Gives the sources of those pairs. */
    private BitSet addKnown(Side sources, Side targets, Matching matching) {
        int[] sourceNumbers = sources.numbers();
        int[] targetNumbers = targets.numbers();
        BitSet given = new BitSet();
        for (Pair pair : known) {
            matching.add(sourceNumbers[pair.source()], targetNumbers[pair.target()]);
            given.set(sourceNumbers[pair.source()]);
        }
        return given;
    }

    /** A colour that each graph has once makes a certain pair. Nodes of a commoner colour start out paired at random. */
    private static void addEquallyColoured(Side sources, Side targets, Matching certain, Ranking weights, Job job) {
        int[] firstOfColour = new int[sources.count() + targets.count()];
        Arrays.fill(firstOfColour, targets.count());
        for (int target = targets.count() - 1; target >= 0; target--) {
            firstOfColour[targets.colours()[target]] = target;
        }
        int source = 0;
        while (source < sources.count()) {
            job.checkEvery(source);
            int target = firstOfColour[sources.colours()[source]];
            int own = sources.runLength(source);
            int others = targets.runLength(target);
            if (own == 1 && others == 1) {
                certain.add(source, target);
            }
            if (certain.hasSource(source)) {
                weights.offer(source, certain.targetOf(source), 1);
            } else {
                for (int i = 0; i < Math.min(own, others); i++) {
                    weights.offer(source + i, target + i, 1);
                }
            }
            source += own;
        }
    }

    /** The embedding of the wanted nodes, followed by their attributes. */
    private float[][] vectors(Input own, Input other, Model model, Side side, IntPredicate wanted, Job job) {
        Input structure = new SharedView(own.with(Features.none(side.count())), other, model);
        float[] @Nullable [] embedded =
                recipe.method().run(structure, recipe.config(), job).rows();
        float[][] vectors = new float[side.count()][];
        job.forEach(vectors.length, 256, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                float[] role = embedded[side.original()[node]];
                if (role != null && wanted.test(node)) {
                    vectors[node] = ArrayUtils.addAll(role, side.attributes()[node]);
                }
            }
        });
        return vectors;
    }

    /** By inverse square, so that the scale of the vectors plays no part and a clear favourite gets nearly all. */
    private static void addNearest(NearestRows nearest, Ranking weights, Job job) {
        job.forEach(weights.rows(), 16L * RefiNA.WIDTH, (worker, from, to) -> {
            for (int source = from; source < to; source++) {
                int[] targets = nearest.ids(source);
                for (int rank = 0; rank < targets.length; rank++) {
                    float least = nearest.squaredDistance(source, 0) + NO_DISTANCE;
                    weights.offer(source, targets[rank], least / (nearest.squaredDistance(source, rank) + NO_DISTANCE));
                }
            }
        });
    }

    private Ranking asInInput(Ranking scored, Side sources, Side targets, Job job) {
        Ranking result = new Ranking(scored.rows(), candidates());
        job.forEach(scored.rows(), candidates(), (worker, from, to) -> {
            for (int source = from; source < to; source++) {
                for (int rank = 0; rank < scored.size(source); rank++) {
                    result.offer(
                            sources.original()[source],
                            targets.original()[scored.id(source, rank)],
                            scored.value(source, rank));
                }
            }
        });
        return result;
    }
}
