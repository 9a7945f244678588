package dev.kith.neo4j.question;

import dev.kith.graph.Graph;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Size;
import dev.kith.model.Model;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.projection.FeatureReader;
import dev.kith.neo4j.projection.LoadedInput;
import dev.kith.neo4j.projection.Source;
import dev.kith.runtime.Job;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** One call of a {@link Question}. */
public record Inquiry(Config config, Source source) {
    public Call call() {
        return source.call();
    }

    Job job() {
        return call().job;
    }

    /**
     * Reads the graph, and the features that the configuration names. Call it once.
     *
     * @param bytes an upper bound on what the answer takes beside its input; it is reserved before anything is read
     */
    public LoadedInput load(ToLongFunction<Size> bytes) {
        FeatureReader inputs = new FeatureReader(CommonKeys.propertiesRead(config), source);
        Consumer<Size> reserve =
                begin(size -> inputs.bytes(size.nodes()) + bytes.applyAsLong(size.withFeatureWidth(inputs.width())));
        return LoadedInput.read(source, inputs, config, Model.blank(), reserve);
    }

    /** Instead of {@link #load}: the graph alone, which may lack relationships. On a named graph it takes O(1). */
    Graph loadGraph(ToLongFunction<Size> bytes) {
        Consumer<Size> reserve = begin(bytes);
        Graph graph = source.graph();
        reserve.accept(Size.of(graph, job().threads()));
        return graph;
    }

    /** Reserves for the least size and reads the nodes. Gives the way to reserve for the true size. */
    private Consumer<Size> begin(ToLongFunction<Size> bytes) {
        Consumer<Size> reserve = size -> call().reserve(
                        Math.max(source.loadingBytes(size), source.residentBytes(size) + bytes.applyAsLong(size)));
        reserve.accept(source.leastSize());
        LoadedInput.requireNodes(source);
        return reserve;
    }
}
