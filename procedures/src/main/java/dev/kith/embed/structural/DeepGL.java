package dev.kith.embed.structural;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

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
import dev.kith.method.Words;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * DeepGL (Rossi, Zhou, Ahmed, TKDE 2018): degrees, egonet and orbit counts, core numbers and attributes, then layer
 * upon layer of relational operators over neighbours, dropping each new feature whose bins mostly equal those of an
 * older one. The model is the list of surviving definitions. Time that of {@link Orbits}, plus O(m·f + n·f²) for f
 * features.
 *
 * <p>Departures: features are logarithms, and bins serve only to prune, since the lowest bin holds half of all nodes
 * and cannot tell them apart; base features always stay; a feature is compared with kept ones only, so a chain of
 * near-duplicates cannot remove a distinct one; the number of features is capped; and there is no diffusion, which
 * would mix communities in. Weights enter through the weighted degrees, in units of the median weight.
 */
public final class DeepGL implements Embedder {
    static final Parameter<Integer> MAX_DEPTH = Parameter.integer("maxDepth", 0, 8)
            .withDefault(2)
            .describedAs("The most layers of operators on top of the base features.");
    static final Parameter<List<Operator>> OPERATORS = Parameter.choice("operators", Operator.class)
            .list(Operator.values().length)
            .withDefault(List.of(Operator.SUM, Operator.MEAN, Operator.MAX))
            .describedAs("How to sum up a feature over neighbours; on a directed graph, also over those that lead in"
                    + " and out. 'distance' and 'rbf' compare them with the node itself.");
    static final Parameter<Double> SIMILARITY_CUTOFF = Parameter.number("similarityCutoff", 0, 1)
            .withDefault(0.9)
            .describedAs("A feature is dropped if at least this share of the nodes has the same bin in an older one."
                    + " Lower gives fewer features.");
    static final Parameter<Double> BIN_FRACTION = Parameter.number("binFraction", 0.05, 0.95)
            .withDefault(0.5)
            .describedAs("The share of the remaining nodes that each bin takes. Lower gives more features.");
    static final Parameter<Integer> MAX_FEATURES = Parameter.integer("maxFeatures", 1, 4096)
            .withDefault(256)
            .describedAs("The most features, the base features among them. Those of earlier layers come first.");

    /** Degree, two egonet counts, core number and 14 more orbits. */
    private static final int STRUCTURAL_FEATURES = 3 + OrbitCounts.ORBITS;

    /** Candidates that are held and binned together. */
    private static final int BATCH = 32;

    @Override
    public Declaration declaration() {
        return Declaration.of("deepGL", Kind.ROLE, "graphlets")
                .describedAs("Degrees, orbit counts and attributes, with layers of sums, means and maxima over"
                        + " neighbours. Columns have names.")
                .citing("Rossi, Zhou, Ahmed: Deep Inductive Graph Representation Learning, TKDE 2018")
                .costing("that of orbits, and O(m·features + n·features²)")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT, Trait.TRANSFERS)
                .taking(MAX_DEPTH, OPERATORS, SIMILARITY_CUTOFF, BIN_FRACTION, MAX_FEATURES, FEATURE_PROPERTIES);
    }

    @Override
    public void validate(Config config) {
        List<Operator> operators = config.get(OPERATORS);
        if (operators.isEmpty() || operators.stream().distinct().count() < operators.size()) {
            throw new KithException("operators must name at least one operator, and each only once.");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        long base = STRUCTURAL_FEATURES + ReFeX.extraBaseWidth(size);
        long perParent = (size.directed() ? 3L : 1L) * config.get(OPERATORS).size();
        long width = base;
        for (int depth = 0; depth < config.get(MAX_DEPTH); depth++) {
            width = Math.min(Math.max(base, config.get(MAX_FEATURES)), base + width * perParent);
        }
        long counting = OrbitCounts.bytes(size) + 8 * base * size.nodes();
        long pruning = (width + 5 * BATCH + 4L * size.threads()) * size.nodes();
        long table = 4 * width * size.nodes()
                + Feature.getAbsenceBytes(size, width)
                + Math.max(pruning, Bytes.matrix(size.nodes(), width));
        return size.undirectedCopyBytes() + Math.max(counting, size.simpleCopyBytes() + table);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        List<Feature> features = features(input, config, job);
        return Embedding.named(
                features.stream().map(Feature::name).toList(),
                Feature.rows(features, DoubleUnaryOperator.identity(), job));
    }

    private static List<Feature> features(Input input, Config config, Job job) {
        int maxFeatures = config.get(MAX_FEATURES);
        Graph graph = input.graph();
        long baseWidth = STRUCTURAL_FEATURES
                + ReFeX.extraBaseWidth(
                        Size.of(graph, 1).withFeatureWidth(input.features().width()));
        if (baseWidth > maxFeatures) {
            throw new KithException(
                    "deepGL has %,d base features here, and maxFeatures is %,d. Raise it, or use fewer"
                            + " featureProperties.",
                    baseWidth, maxFeatures);
        }
        Graph simple = graph.simple(job);
        List<Feature> layer = baseFeatures(input, simple, job);
        List<Feature> kept = new ArrayList<>(layer);
        List<Neighbours> sets = graph.isDirected()
                ? List.of(
                        new Neighbours("", simple),
                        new Neighbours("Out", graph),
                        new Neighbours("In", graph.reversed(job)))
                : List.of(new Neighbours("", simple));
        Pruner pruner = new Pruner(kept, config.get(BIN_FRACTION), config.get(SIMILARITY_CUTOFF), job);

        for (int depth = 1; depth <= config.get(MAX_DEPTH); depth++) {
            job.phase("adding layers", depth - 1, config.get(MAX_DEPTH));
            List<Candidate> candidates = new ArrayList<>();
            for (Feature parent : layer) {
                for (Neighbours set : sets) {
                    config.get(OPERATORS).forEach(operator -> candidates.add(new Candidate(operator, set, parent)));
                }
            }
            int room = maxFeatures - kept.size();
            int[] novel = input.model()
                    .integers("layer" + depth, room, candidates.size(), () -> novel(candidates, room, pruner, job));
            layer = Arrays.stream(novel)
                    .mapToObj(i -> candidates.get(i).feature(job))
                    .toList();
            kept.addAll(layer);
        }
        if (kept.size() == maxFeatures && !input.model().isGiven() && !config.isGiven(MAX_FEATURES)) {
            job.warn("deepGL stopped at " + maxFeatures + " features. Raise maxFeatures for more, or lower"
                    + " similarityCutoff to keep only the more distinct ones.");
        }
        return kept;
    }

    private static List<Feature> baseFeatures(Input input, Graph simple, Job job) {
        float[][] orbits = new float[OrbitCounts.ORBITS][simple.nodeCount()];
        long[] triangles = new long[simple.nodeCount()];
        OrbitCounts.count(simple, job, (node, counts) -> {
            triangles[node] = counts[3];
            for (int orbit = 1; orbit < orbits.length; orbit++) {
                orbits[orbit][node] = (float) OrbitCounts.value(counts, orbit);
            }
        });
        job.phase("counting egonets and cores");
        List<Feature> base = new ArrayList<>(ReFeX.baseFeatures(input, simple, triangles, job));
        int[] cores = CoreNumbers.of(simple, job);
        base.add(Feature.of("coreNumber", simple, job, node -> cores[node]));
        for (int orbit = 1; orbit < orbits.length; orbit++) {
            base.add(new Feature(OrbitCounts.NAMES.get(orbit), 0, orbits[orbit]));
        }
        base.replaceAll(raw -> new Feature(
                raw.name(),
                0,
                Feature.values(simple, job, node -> Feature.log(raw.values()[node])),
                raw.absentNodes()));
        return base;
    }

    /** The positions of the first {@code room} candidates that survive. The others' values are not kept. */
    private static int[] novel(List<Candidate> candidates, int room, Pruner pruner, Job job) {
        IntArrayList novel = new IntArrayList();
        for (int first = 0; first < candidates.size() && novel.size() < room; first += BATCH) {
            List<Candidate> batch = candidates.subList(first, Math.min(candidates.size(), first + BATCH));
            List<Feature> features =
                    batch.stream().map(candidate -> candidate.feature(job)).toList();
            batch.forEach(candidate -> candidate.computed = null);
            for (int i : pruner.keepNovel(features, 0, room - novel.size())) {
                novel.add(first + i);
                batch.get(i).computed = features.get(i);
            }
        }
        return novel.toIntArray();
    }

    private record Neighbours(String suffix, Graph graph) {}

    /** The definition of a feature, whose values are computed when first needed. */
    private static final class Candidate {
        private final Operator operator;
        private final Neighbours set;
        private final Feature parent;
        private @Nullable Feature computed;

        Candidate(Operator operator, Neighbours set, Feature parent) {
            this.operator = operator;
            this.set = set;
            this.parent = parent;
        }

        Feature feature(Job job) {
            if (computed == null) {
                String name = Words.of(operator) + set.suffix + "(" + parent.name() + ")";
                computed = parent.absentNodes().isEmpty()
                        ? new Feature(
                                name,
                                parent.generation() + 1,
                                Feature.values(
                                        set.graph, job, node -> operator.apply(set.graph, node, parent.values())))
                        : parent.aggregatePresentValues(
                                name,
                                set.graph,
                                operator.needsValue(),
                                job,
                                (node, present) -> operator.apply(node, parent.values(), present, 0, present.length));
            }
            return computed;
        }
    }
}
