package dev.kith.neo4j.projection;

import dev.kith.graph.Categories;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Size;
import dev.kith.model.Model;
import dev.kith.runtime.KithException;
import java.util.function.Consumer;

/** A graph that has been read, and the way to what else its source holds. */
public record LoadedInput(Graph graph, Features features, Model model, Source source) implements Input {
    public static void requireNodes(Source source) {
        if (source.nodes().count() == 0) {
            throw new KithException(
                    "The graph has no nodes. Check its nodeLabels, and that this is the right database.");
        }
    }

    /** Reads the relationships, has {@code reserve} make room for a graph of that size, and reads the features. */
    public static LoadedInput read(
            Source source, FeatureReader inputs, Config config, Model model, Consumer<Size> reserve) {
        Graph graph = source.graph();
        boolean onVectors = config.isGiven(CommonKeys.EMBEDDING_PROPERTY);
        if (graph.arcCount() == 0 && !onVectors) {
            throw new KithException(
                    "The graph has %,d nodes but no relationships. %s",
                    graph.nodeCount(), source.selection().whyNoRelationships());
        }
        reserve.accept(Size.of(graph, source.call().job.threads()));
        return new LoadedInput(graph, inputs.read(onVectors, model), model, source);
    }

    /** Warns of weights and directions that a method does not use. */
    public void warnOfIgnored(Declaration method, Config config) {
        if (!config.isGiven(CommonKeys.EMBEDDING_PROPERTY)) {
            method.warnOfIgnored(graph, source.call().job);
        }
    }

    @Override
    public NodeLabels labels() {
        return source.labels();
    }

    @Override
    public Categories categories(String property) {
        return EqualValues.of(PropertyReader.values(property, source), source.call());
    }

    @Override
    public boolean hasTimes() {
        return source.hasTimes();
    }

    @Override
    public Relationships relationships() {
        return source.relationships();
    }
}
