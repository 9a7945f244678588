package dev.kith.embed.edge;

import dev.kith.graph.Edges;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
import dev.kith.method.ChosenVectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.method.Words;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Combines the vectors of an edge's two ends, coordinate by coordinate, with one of the symmetric operators of Grover
 * and Leskovec (KDD 2016). Time that of the node embedding, plus O(m·d).
 */
public final class EndVectors implements Embedder {
    /** How two coordinates become one. */
    public enum Operator {
        HADAMARD("product"),
        MEAN("mean"),
        L1("absolute difference"),
        L2("squared difference");

        private final String words;

        Operator(String words) {
            this.words = words;
        }

        float[] combine(float[] a, float[] b) {
            float[] row = new float[a.length];
            for (int k = 0; k < row.length; k++) {
                row[k] = switch (this) {
                    case HADAMARD -> a[k] * b[k];
                    case MEAN -> a[k] / 2 + b[k] / 2;
                    case L1 -> Math.abs(a[k] - b[k]);
                    case L2 -> (a[k] - b[k]) * (a[k] - b[k]);
                };
            }
            return row;
        }
    }

    static final Parameter<Kind> KIND = Kind.parameter()
            .withDefault(Kind.COMMUNITY)
            .describedAs("What the node vectors capture. Without embeddingProperty, it picks the node embedding.");

    /** It has no default of its own, so that a summary's configuration can be passed in again. */
    static final Parameter<Integer> DIMENSION = Parameter.integer(CommonKeys.DIMENSION.name(), 1, Svd.MAX_RANK)
            .describedAs(
                    "The length of each vector, without embeddingProperty; by default that of the node embedding.");

    private final Operator operator;
    private final Function<Kind, Embedder> nodeEmbedder;

    /** {@code nodeEmbedder} runs when no embeddingProperty is given. */
    public EndVectors(Operator operator, Function<Kind, Embedder> nodeEmbedder) {
        this.operator = operator;
        this.nodeEmbedder = nodeEmbedder;
    }

    @Override
    public Declaration declaration() {
        return Declaration.of(Words.of(operator), Kind.COMMUNITY, "node vectors")
                .describedAs("The " + operator.words + " of the two ends' vectors, coordinate by coordinate: those in"
                        + " embeddingProperty or, without one, of the default node embedding of kind.")
                .citing("Grover, Leskovec: node2vec: Scalable Feature Learning for Networks, KDD 2016")
                .costing("that of the node embedding, and O(m·d)")
                .with(Trait.WEIGHTS)
                .taking(
                        CommonKeys.EMBEDDING_PROPERTY.describedAs(
                                "The node property that holds the vectors. A relationship is skipped if an end lacks it."),
                        KIND,
                        DIMENSION);
    }

    @Override
    public void validate(Config config) {
        if (config.isGiven(CommonKeys.EMBEDDING_PROPERTY) && config.isGiven(DIMENSION)) {
            throw new KithException(
                    "embeddingDimension has no effect with embeddingProperty, whose vectors keep their length. Leave one out.");
        }
    }

    @Override
    public OptionalInt width(Config config) {
        return vectors(config).width();
    }

    @Override
    public long bytes(Size size, Config config) {
        return vectors(config).bytes(size, width -> EdgeShapes.edgeBytes(size) + Bytes.matrix(size.edges(), width));
    }

    /** Not audited as a node embedding is: a zero vector, as between two equal ends, is a result here. */
    @Override
    public Embedding run(Input input, Config config, Job job) {
        return embed(input, config, job);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        float[][] ends = vectors(config).rows(input, job);
        int width = width(config).orElse(input.features().width());
        job.phase("combining vectors");
        Edges edges = Edges.of(input.graph(), job);
        float[][] rows = new float[edges.count()][];
        job.forEach(rows.length, 4L * width, (worker, from, to) -> {
            for (int edge = from; edge < to; edge++) {
                float[] one = ends[edges.low()[edge]];
                float[] other = ends[edges.high()[edge]];
                if (one != null && other != null) {
                    rows[edge] = finite(operator.combine(one, other));
                }
            }
        });
        if (Arrays.stream(rows).allMatch(Objects::isNull)) {
            throw new KithException(
                    "No relationship has a vector at both ends. Embed the nodes of every label in the projection.");
        }
        return Embedding.of(width, rows);
    }

    private float[] finite(float[] row) {
        if (!Double.isFinite(Vectors.length(row))) {
            throw new KithException(
                    "%s overflowed, and nothing was stored. Scale down the vectors in embeddingProperty.",
                    Words.of(operator));
        }
        return row;
    }

    private ChosenVectors vectors(Config config) {
        return ChosenVectors.of(config, () -> new Recipe(nodeEmbedder.apply(config.get(KIND)), config));
    }
}
