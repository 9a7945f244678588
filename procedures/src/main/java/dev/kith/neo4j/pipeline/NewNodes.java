package dev.kith.neo4j.pipeline;

import dev.kith.embed.diffusion.HarmonicExtension;
import dev.kith.embed.diffusion.OldVectors;
import dev.kith.graph.Graph;
import dev.kith.method.CommonKeys;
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
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.neo4j.value.StoredValues.ValueType;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the method of a call with {@code onlyMissing}, and embeds into the space of the stored vectors. Where
 * that space is the same from run to run, it runs the method and checks this on the old nodes. A community embedding
 * has other axes each time, so there it places new nodes by their neighbours.
 */
public final class NewNodes implements Embedder {
    private static final Declaration BY_NEIGHBOURS =
            Declaration.of("neighbours", Kind.COMMUNITY, "diffusion").with(Trait.WEIGHTS);

    private final MissingScope scope;
    private final String property;
    private final int width;
    private final @Nullable Embedder method;
    private final boolean kindIsGiven;

    private NewNodes(MissingScope scope, Request<Embedder> asked, @Nullable Embedder method) {
        this.scope = scope;
        this.method = method;
        property = Words.show(asked.config().get(Keys.WRITE_PROPERTY));
        width = StoredValues.width(scope.sample());
        kindIsGiven = asked.gives(Keys.KIND);
    }

    /** The request that does what {@code asked} means for the vectors in {@code scope}. */
    public static Request<Embedder> request(Request<Embedder> asked, MissingScope scope) {
        Embedder method = asked.method();
        boolean recomputes = method.declaration().kind() != Kind.COMMUNITY
                || asked.model().isGiven()
                || method.width(asked.config()).isEmpty();
        List<Parameter<?>> unused = new ArrayList<>();
        if (asked.config().get(Keys.OVERWRITE)) {
            throw new KithException(
                    "onlyMissing replaces no value, so overwrite has no effect. Leave one of them out.");
        }
        if (!recomputes) {
            unused.add(Keys.METHOD);
            unused.addAll(method.declaration().parameters());
            unused.stream().filter(asked::gives).findFirst().ifPresent(key -> {
                throw new KithException(
                        "With onlyMissing, new nodes join a community embedding by their neighbours' vectors, whatever"
                                + " made those, so %s has no effect. Leave it out; for role vectors, give kind: 'role'"
                                + " or their method or model.",
                        key.name());
            });
        }
        NewNodes standIn = new NewNodes(scope, asked, recomputes ? method : null);
        List<Parameter<?>> keys = new ArrayList<>(asked.keys());
        keys.removeAll(unused);
        keys.remove(Keys.OVERWRITE);
        return new Request<>(standIn, asked.mode(), standIn.fit(asked.config()), keys, asked.model(), asked.given());
    }

    /** Takes the dimension from the stored vectors, and refuses to put values of another form beside them. */
    private Config fit(Config asked) {
        ValueType type = givesCounts(asked) ? ValueType.INTEGER_LIST : ValueType.FLOAT_LIST;
        if (StoredValues.typeOf(scope.sample()) != type || width == 0) {
            throw new KithException(
                    "The property %s holds %s, and this call would add %s. Name the property that holds the vectors.",
                    property, Words.show(scope.sample()), type.words);
        }
        if (method == null) {
            return asked;
        }
        Config config = asked;
        for (Parameter<?> key : method.declaration().parameters()) {
            boolean isOpen = key.name().equals(CommonKeys.DIMENSION.name()) && !asked.isTyped(key);
            if (isOpen && key.parser().apply(width).isPresent()) {
                config = config.with(key, width);
            }
        }
        method.validate(config);
        method.width(config).ifPresent(this::requireWidth);
        return config;
    }

    @Override
    public Declaration declaration() {
        return method == null ? BY_NEIGHBOURS : method.declaration();
    }

    @Override
    public OptionalInt width(Config config) {
        return OptionalInt.of(width);
    }

    @Override
    public boolean givesCounts(Config config) {
        return method != null && method.givesCounts(config);
    }

    @Override
    public long bytes(Size size, Config config) {
        return OldVectors.bytes(size.nodes())
                + (method == null
                        ? size.undirectedCopyBytes() + HarmonicExtension.bytes(size, width)
                        : method.bytes(size, config));
    }

    /** Without the audit of a whole embedding: here it is no fault if few nodes get a vector, or all the same one. */
    @Override
    public Embedding run(Input input, Config config, Job job) {
        return embed(input, config, job);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        if (scope.isComplete()) {
            return Embedding.of(width, new float[input.graph().nodeCount()][]);
        }
        OldVectors old = new OldVectors(scope.vectors(), job);
        return method == null
                ? byNeighbours(input.graph().undirected(job), old, job)
                : inSameSpace(method.run(input, config, job), old);
    }

    private Embedding byNeighbours(Graph graph, OldVectors old, Job job) {
        if (!old.holdCommunities(graph)) {
            String doubt = "The vectors in " + property + " do not look like a community embedding, so a new node's"
                    + " neighbours may say little about it.";
            if (!kindIsGiven) {
                throw new KithException(
                        "%s For role vectors, give kind: 'role' or their method or model. To average neighbours all"
                                + " the same, give kind: 'community'.",
                        doubt);
            }
            job.warn(doubt);
        }
        return Embedding.of(width, HarmonicExtension.place(graph, old, job));
    }

    private Embedding inSameSpace(Embedding fresh, OldVectors old) {
        requireWidth(fresh.dimension());
        long[][] counts = fresh.counts();
        if (!old.shareSpaceWith(node -> counts == null
                ? fresh.rows()[node]
                : StoredValues.toFloats(counts[node]).orElse(null))) {
            throw anotherSpace("gives the old nodes other vectors than those in " + property);
        }
        return fresh;
    }

    private void requireWidth(int given) {
        if (given != width) {
            throw anotherSpace("gives " + given + " values a node, and " + property + " holds " + width);
        }
    }

    private KithException anotherSpace(String evidence) {
        return new KithException(
                "%s %s, so new ones would lie in another space. Give the model that made them, or the same method and"
                        + " keys; or embed all nodes again, without onlyMissing.",
                declaration().name(), evidence);
    }
}
