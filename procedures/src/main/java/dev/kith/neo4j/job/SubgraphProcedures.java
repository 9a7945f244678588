package dev.kith.neo4j.job;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.linalg.Dense;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.MemoryKeys;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Mode;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.output.Rows;
import dev.kith.neo4j.pipeline.Estimate;
import dev.kith.neo4j.pipeline.Sources;
import dev.kith.neo4j.projection.FeatureReader;
import dev.kith.neo4j.projection.LoadedInput;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.PropertyReader;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.question.Inquiry;
import dev.kith.registry.SubgraphRegistry;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.KithException;
import dev.kith.subgraph.SubgraphEmbedder;
import dev.kith.subgraph.Subgraphs;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** kith.subgraphs.embed. A subgraph is no stored entity, so there is nothing to write to. */
public class SubgraphProcedures extends ProcedureContext {
    /** A subgraph's name, its counts and the references to its vector and its example. */
    private static final long BYTES_PER_ROW = 128;

    /** The counts are those of the projection. */
    public record Row(
            Object subgraph,
            long nodeCount,
            long relationshipCount,
            Node exampleNode,
            Object embedding,
            List<String> warnings) {}

    @NotThreadSafe
    @Procedure(name = "kith.subgraphs.embed.stream", mode = READ)
    @Description("Computes a vector for each group of nodes in subgraphProperty, or else for each connected component.")
    public Stream<Row> stream(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return open("stream", graph, config, SubgraphProcedures::embed);
    }

    @NotThreadSafe
    @Procedure(name = "kith.subgraphs.embed.estimate", mode = READ)
    @Description("The most memory that kith.subgraphs.embed could need, which is when each node is a subgraph.")
    public Stream<Estimate> estimate(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return open("estimate", graph, config, SubgraphProcedures::mostMemory);
    }

    private <T> Stream<T> open(
            String mode,
            Object graph,
            Map<String, Object> map,
            BiFunction<Request<SubgraphEmbedder>, Inquiry, Stream<T>> work) {
        return Refusal.plainly(() -> {
            refuseKeysOfOtherJobs(map);
            Request<SubgraphEmbedder> request = Request.parse(SubgraphRegistry.EMBED, Mode.STREAM, map);
            try (Call call = Call.open(this, "kith.subgraphs.embed." + mode, request.config(), graph)) {
                return work.apply(request, new Inquiry(request.config(), Sources.open(graph, call)));
            }
        });
    }

    private static void refuseKeysOfOtherJobs(Map<String, Object> map) {
        refuse(
                List.of(Keys.TARGET_LABELS, Keys.TARGET_NODES),
                map,
                "Every subgraph gets a row; filter the rows, or project fewer nodes.");
        refuse(List.of(Keys.MODEL), map, "It has no models; embed old and new subgraphs in one call.");
        refuse(Mode.ESTIMATE.keys, map, "It only streams; store its rows with SET.");
    }

    private static void refuse(List<Parameter<?>> keys, Map<String, Object> map, String advice) {
        for (Parameter<?> key : keys) {
            if (ConfigMaps.peek(map, key).isPresent()) {
                throw new KithException("kith.subgraphs.embed has no key %s. %s", Words.show(key.name()), advice);
            }
        }
    }

    private static Stream<Row> embed(Request<SubgraphEmbedder> request, Inquiry inquiry) {
        Config config = inquiry.config();
        Call call = inquiry.call();
        SubgraphEmbedder method = request.method();
        LoadedInput input = inquiry.load(Subgraphs::bytes);
        input.warnOfIgnored(method.declaration(), config);
        Subgraphs subgraphs = Subgraphs.of(input, config, call.job);
        Size size = Size.of(subgraphs.graph(), call.job.threads())
                .withFeatureWidth(input.features().width());
        call.reservation.setKeysToLower(
                bytes -> MemoryKeys.findInMethod(method, config, size, bytes).toList());
        call.reserveMore(method.bytes(size, subgraphs.count(), config) + BYTES_PER_ROW * subgraphs.count());
        float[][] vectors = method.vectors(subgraphs, config, call.job);

        // Rows are made as they are pulled, and must not keep the subgraphs alive meanwhile.
        Nodes nodes = inquiry.source().nodes();
        Int2ObjectLinkedOpenHashMap<Function<Node, Rows.Row<Row>>> byExample = new Int2ObjectLinkedOpenHashMap<>();
        for (int subgraph = 0; subgraph < vectors.length; subgraph++) {
            call.job.checkEvery(subgraph);
            Object name = subgraphs.names().get(subgraph);
            long nodeCount = subgraphs.size(subgraph);
            long edgeCount = subgraphs.edgeCount(subgraph);
            float[] vector = vectors[subgraph];
            Arrays.stream(subgraphs.groups().membersOf(subgraph))
                    .filter(node -> nodes.find(call.transaction, node) != null)
                    .findFirst()
                    .ifPresent(node -> byExample.put(
                            node,
                            example -> warnings -> new Row(name, nodeCount, edgeCount, example, vector, warnings)));
        }
        call.reserve(inquiry.source().residentBytes(Size.of(input.graph(), 1))
                + BYTES_PER_ROW * vectors.length
                + Bytes.matrix(vectors.length, Dense.width(vectors)));

        return Rows.of(
                nodes,
                byExample.keySet().toIntArray(),
                (example, node) -> List.of(byExample.get(node).apply(example)));
    }

    private static Stream<Estimate> mostMemory(Request<SubgraphEmbedder> request, Inquiry inquiry) {
        Source source = inquiry.source();
        List<String> featureNames = CommonKeys.propertiesRead(inquiry.config());
        List<String> others = new ArrayList<>(request.propertiesNamed());
        featureNames.forEach(others::remove);
        FeatureReader features = new FeatureReader(featureNames, source);
        Size size = source.greatestSize().withFeatureWidth(features.width());
        long computing = source.residentBytes(size)
                + features.bytes(size.nodes())
                + new PropertyReader(others, source).columnBytes(size.nodes())
                + (1 + others.size()) * BYTES_PER_ROW * size.nodes()
                + request.method().bytes(size, inquiry.config());
        return Stream.of(Estimate.of(Math.max(source.loadingBytes(size), computing), size, inquiry.call().job));
    }
}
