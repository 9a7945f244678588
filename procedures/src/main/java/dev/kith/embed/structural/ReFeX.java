package dev.kith.embed.structural;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.graph.Features;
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
import dev.kith.method.WeightScale;
import dev.kith.model.Model;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * ReFeX (Henderson et al., KDD 2011): degree and egonet counts, then their sums and means over neighbours, generation
 * by generation, dropping each new feature whose bins stay close to those of an older one. Time O(m·f + n·f²) for f
 * features, after counting triangles.
 *
 * <p>Departures: the recursion runs on values rather than bins, which are used only to prune; the output is
 * ln(1 + value); egonets ignore direction and weights, which enter through the degrees, in units of the median
 * weight; base features always stay; and a feature is compared with kept ones only, so a chain of near-duplicates cannot remove a distinct one.
 */
public final class ReFeX implements Embedder {
    public static final Parameter<Integer> MAX_DEPTH = Parameter.integer("maxDepth", 0, 8)
            .withDefault(3)
            .describedAs("The most generations of sums and means; each may double the number of features.");

    /** What a vector index takes. */
    private static final int MAX_FEATURES = 4096;

    @Override
    public Declaration declaration() {
        return Declaration.of("refex", Kind.ROLE, "recursive features")
                .describedAs("Degree and egonet counts, with their sums and means over neighbours. Columns have names.")
                .citing(
                        "Henderson et al.: It's Who You Know: Graph Mining Using Recursive Structural Features, KDD 2011")
                .costing("O(m·arboricity + m·features + n·features²)")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT, Trait.TRANSFERS)
                .taking(MAX_DEPTH, FEATURE_PROPERTIES);
    }

    /** The most features that a graph of this size can get. */
    public static long maxWidth(Size size, Config config) {
        return Math.min(MAX_FEATURES, (3 + extraBaseWidth(size)) * ((2L << config.get(MAX_DEPTH)) - 1));
    }

    /** The base features that direction, weights and attributes add to the three of every graph. */
    static long extraBaseWidth(Size size) {
        long degrees = size.directed() ? (size.weighted() ? 4 : 2) : (size.weighted() ? 1 : 0);
        return degrees + size.featureWidth();
    }

    @Override
    public long bytes(Size size, Config config) {
        long width = maxWidth(size, config);
        long counting = size.undirectedCopyBytes() + Triangles.bytes(size);
        long table = 5 * size.nodes() * width
                + Feature.getAbsenceBytes(size, width)
                + Bytes.matrix(size.nodes(), width)
                + 4L * size.threads() * size.nodes();
        return size.simpleCopyBytes() + Math.max(counting, table);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        List<Feature> features = features(input, config.get(MAX_DEPTH), job);
        return Embedding.named(features.stream().map(Feature::name).toList(), logRows(features, job));
    }

    /** The features that survive pruning, oldest first: degree, egonet edges, egonet boundary, and so on. */
    public static List<Feature> features(Input input, int maxDepth, Job job) {
        job.phase("counting egonets");
        Graph simple = input.graph().simple(job);
        checkWidth(input.features().width() + 7L);
        return recurse(
                baseFeatures(input, simple, Triangles.perNode(simple, job), job),
                parent -> parent.overNeighbours(simple, job),
                maxDepth,
                input.model(),
                job);
    }

    /** The base features, then generation by generation those of their {@code aggregates} that survive pruning. */
    public static List<Feature> recurse(
            List<Feature> base, Function<Feature, List<Feature>> aggregates, int maxDepth, Model model, Job job) {
        List<Feature> generation = base;
        List<Feature> kept = new ArrayList<>(generation);
        Pruner pruner = new Pruner(base, 0.5, 1, job);

        for (int depth = 1; depth <= maxDepth && !generation.isEmpty(); depth++) {
            job.phase("aggregating features", depth - 1, maxDepth);
            checkWidth(kept.size() + 2L * generation.size());
            List<Feature> candidates = generation.stream()
                    .flatMap(parent -> aggregates.apply(parent).stream())
                    .toList();
            int tolerance = depth - 1;
            int[] novel = model.integers(
                    "generation" + depth,
                    candidates.size(),
                    candidates.size(),
                    () -> pruner.keepNovel(candidates, tolerance, candidates.size()));
            generation = Arrays.stream(novel).mapToObj(candidates::get).toList();
            kept.addAll(generation);
        }
        return kept;
    }

    static List<Feature> baseFeatures(Input input, Graph simple, long[] triangles, Job job) {
        Graph graph = input.graph();
        Features attributes = input.features();
        List<Feature> base = new ArrayList<>();
        base.add(Feature.of("degree", simple, job, simple::degree));
        base.add(Feature.of("egonetEdges", simple, job, node -> (double) simple.degree(node) + triangles[node]));
        base.add(Feature.of("egonetBoundary", simple, job, node -> {
            long leaving = -2 * triangles[node];
            for (int arc = simple.offsets()[node]; arc < simple.offsets()[node + 1]; arc++) {
                leaving += simple.degree(simple.targets()[arc]) - 1;
            }
            return (double) leaving;
        }));
        double scale = WeightScale.learnMedian(graph, input.model(), job);
        if (graph.isDirected()) {
            Graph reversed = graph.reversed(job);
            base.add(Feature.of("outDegree", graph, job, graph::degree));
            base.add(Feature.of("inDegree", graph, job, reversed::degree));
            if (graph.isWeighted()) {
                base.add(Feature.of("outWeight", graph, job, node -> graph.strength(node) / scale));
                base.add(Feature.of("inWeight", graph, job, node -> reversed.strength(node) / scale));
            }
        } else if (graph.isWeighted()) {
            base.add(Feature.of("weight", graph, job, node -> graph.strength(node) / scale));
        }
        IntStream.range(0, attributes.width())
                .mapToObj(k -> Feature.readAttribute(attributes, k, graph, job))
                .forEach(base::add);
        return base;
    }

    private static void checkWidth(long features) {
        if (features > MAX_FEATURES) {
            throw new KithException(
                    "refex would have %,d features, and its limit is %,d. Lower maxDepth, or use fewer featureProperties.",
                    features, MAX_FEATURES);
        }
    }

    /** A row for each node, of ln(1 + |value|) with the sign of the value. */
    public static float[][] logRows(List<Feature> features, Job job) {
        return Feature.rows(features, Feature::log, job);
    }
}
