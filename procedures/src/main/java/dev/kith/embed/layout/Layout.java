package dev.kith.embed.layout;

import static dev.kith.method.CommonKeys.EMBEDDING_PROPERTY;

import dev.kith.method.ChosenVectors;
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
import dev.kith.runtime.Job;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;

/** The {@link Umap} of stored vectors or, if none are named, of a fresh embedding. */
public final class Layout implements Embedder {
    static final Parameter<Kind> KIND = Kind.parameter()
            .describedAs(
                    "Without embeddingProperty: lays out the default embedding of this kind, or else of 'community'.");

    private final Function<Kind, Embedder> embedderOf;

    /** {@code embedderOf} runs at its defaults when no embeddingProperty is given. */
    public Layout(Function<Kind, Embedder> embedderOf) {
        this.embedderOf = embedderOf;
    }

    @Override
    public Declaration declaration() {
        return Declaration.of("layout", Kind.OTHER, "neighbour graph")
                .describedAs("Coordinates x and y that keep the neighbourhoods of the vectors in embeddingProperty or,"
                        + " without one, of the default embedding of kind.")
                .citing("McInnes, Healy, Melville: UMAP: Uniform Manifold Approximation and Projection for Dimension"
                        + " Reduction, 2018")
                .costing("that of the embedding and of finding each vector's neighbours, and O(iterations·landmarks)")
                .with(Trait.WEIGHTS, Trait.DELEGATES)
                .taking(EMBEDDING_PROPERTY, KIND)
                .taking(Umap.KEYS);
    }

    @Override
    public void validate(Config config) {
        ChosenVectors.requireOne(config, List.of(EMBEDDING_PROPERTY, KIND));
    }

    @Override
    public OptionalInt width(Config config) {
        return OptionalInt.of(2);
    }

    @Override
    public long bytes(Size size, Config config) {
        return vectors(config).bytes(size, width -> new Umap(config).bytes(size.nodes(), width, size.threads()));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        float[][] vectors = vectors(config).rows(input, job);
        return Embedding.named(List.of("x", "y"), new Umap(config).places(vectors, job));
    }

    private ChosenVectors vectors(Config config) {
        return ChosenVectors.of(
                config, () -> Recipe.of(embedderOf.apply(config.find(KIND).orElse(Kind.COMMUNITY))));
    }
}
