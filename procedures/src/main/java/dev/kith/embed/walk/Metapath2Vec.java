package dev.kith.embed.walk;

import static dev.kith.embed.walk.RandomWalks.WALKS_PER_NODE;
import static dev.kith.embed.walk.RandomWalks.WALK_LENGTH;
import static dev.kith.method.CommonKeys.DIMENSION;

import dev.kith.graph.Graph;
import dev.kith.graph.NodeLabels;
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
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * metapath2vec and metapath2vec++ (Dong, Chawla, Swami, KDD 2017): skip-gram on walks that repeat a pattern of labels.
 * Time O(n·walks·length·window·d), memory one n × d matrix and a copy of the arcs.
 *
 * <p>Walks start from the nodes of every label in the pattern, not only of the first, so that none depends on being
 * reached; there are 10 from each, not 1000. Steps follow weights, and take relationships in either direction. Without
 * a pattern, one is made from the schema ({@link Metapath#touring}), and a node that lacks a neighbour of the next
 * label skips that part of it. With a pattern, a walk ends at such a node, and {@link PackedWalks} adds more walks.
 * {@link LabelTypes} says what becomes of a node with several labels or none.
 */
public final class Metapath2Vec implements Embedder {
    static final Parameter<List<String>> METAPATH = Parameter.text("metapath")
            .list(LabelTypes.MAX_LABELS)
            .describedAs(
                    "The labels that walks repeat, ending with the first, such as ['Author', 'Paper', 'Author']. Other nodes are skipped, and a node with several of them counts as the rarest. By default a tour of the whole schema, which a warning shows.");
    static final Parameter<Boolean> TYPED_NEGATIVES = Parameter.flag("typedNegatives")
            .describedAs("Draws negatives from the label of the context node alone, which is metapath2vec++.");

    private static final int MAX_SHOWN = 500;

    @Override
    public Declaration declaration() {
        return Declaration.of("metapath2vec", Kind.COMMUNITY, "walks")
                .describedAs(
                        "Skip-gram on walks that follow a pattern of labels, for graphs with several kinds of node.")
                .citing(
                        "Dong, Chawla, Swami: metapath2vec: Scalable Representation Learning for Heterogeneous Networks, KDD 2017")
                .costing("O(n·walks·length·window·d)")
                .with(Trait.WEIGHTS)
                .taking(METAPATH, TYPED_NEGATIVES, WALK_LENGTH, WALKS_PER_NODE)
                .taking(SkipGram.PARAMETERS);
    }

    @Override
    public void validate(Config config) {
        SkipGram.validate(config);
        config.find(METAPATH).ifPresent(labels -> {
            if (labels.size() < 2 || !labels.get(0).equals(labels.get(labels.size() - 1))) {
                throw new KithException(
                        "metapath repeats, so it must have two labels or more and end with its first, but is %s."
                                + " Add the way back, as in ['Author', 'Paper', 'Author'].",
                        Words.show(labels));
            }
        });
    }

    @Override
    public long bytes(Size size, Config config) {
        return size.undirectedCopyBytes()
                + TypedGraph.bytes(size)
                + SkipGram.bytes(size.nodes(), config.get(WALK_LENGTH), size.threads(), config);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        job.phase("sorting neighbours by label");
        Graph graph = input.graph().undirected(job);
        NodeLabels labels = input.labels();
        Optional<List<String>> given = config.find(METAPATH);
        Collection<String> counting =
                given.isPresent() ? given.get() : labels.nodesByLabel().keySet();
        TypedGraph typed = new TypedGraph(graph, LabelTypes.of(labels, counting, graph.nodeCount(), job), job);
        Metapath metapath = given.isPresent() ? Metapath.of(given.get(), typed) : chosen(typed, job);
        Walks walks = new MetapathWalks(
                typed, metapath, config.get(WALK_LENGTH), config.get(WALKS_PER_NODE), config.get(TYPED_NEGATIVES), job);
        return Embedding.of(config.get(DIMENSION), SkipGram.train(walks.packSequences(job), config, job));
    }

    private static Metapath chosen(TypedGraph graph, Job job) {
        Metapath tour = Metapath.touring(graph);
        job.warn(
                tour.cycles().stream().allMatch(cycle -> cycle.size() == 2)
                        ? "No relationship joins nodes of different labels, so the walks are those of deepWalk."
                        : "No metapath was given, so walks follow "
                                + StringUtils.abbreviate(tour.describe(graph.types()), MAX_SHOWN)
                                + ". Set metapath to choose another.");
        return tour;
    }
}
