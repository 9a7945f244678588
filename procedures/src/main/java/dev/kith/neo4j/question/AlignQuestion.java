package dev.kith.neo4j.question;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;
import static org.neo4j.procedure.Mode.READ;

import dev.kith.analysis.alignment.Aligner;
import dev.kith.analysis.alignment.BitBuckets;
import dev.kith.analysis.alignment.Pair;
import dev.kith.analysis.alignment.Regal;
import dev.kith.linalg.Ranking;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.pipeline.Sources;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.projection.Targets;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.KithException;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The procedure that finds the counterparts of one graph's nodes in another. */
public class AlignQuestion extends ProcedureContext {
    private enum Approach {
        REGAL,
        NODE2BITS
    }

    private static final Parameter<Approach> METHOD = Parameter.choice("method", Approach.class)
            .withDefault(Approach.REGAL)
            .describedAs(
                    "'regal' for two versions of a network; 'node2bits' for the several identities of one entity.");
    private static final Parameter<List<List<Object>>> KNOWN_PAIRS = Parameter.of(
                    "knownPairs",
                    "a list of [source, target] pairs of nodes, element ids or numeric ids",
                    AlignQuestion::pairs)
            .describedAs("For regal: counterparts that are certain. The rest are found outwards from them.");

    private static final List<Parameter<?>> OF_REGAL =
            Stream.concat(Regal.KEYS.stream(), Stream.of(KNOWN_PAIRS)).toList();
    private static final List<Parameter<?>> OF_NODE2BITS = BitBuckets.KEYS.stream()
            .filter(key -> !key.equals(FEATURE_PROPERTIES))
            .toList();

    static final Question ALIGN = new Question("kith.align", List.of(METHOD, Aligner.TOP_K, FEATURE_PROPERTIES))
            .taking(OF_REGAL)
            .taking(OF_NODE2BITS)
            .withMemoryKeys("topK", "embeddingDimension", "bucketLimit");

    /** Each source's rows follow each other, the best first. */
    public record Aligned(Node source, Node target, double score, List<String> warnings) {}

    @NotThreadSafe
    @Procedure(name = "kith.align", mode = READ)
    @Description("Which node of graphB each node of graphA is, by structure and optionally by properties.")
    public Stream<Aligned> align(
            @Name("graphA") Object graphA,
            @Name("graphB") Object graphB,
            @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return ALIGN.stream(this, graphA, graphB, config, inquiry -> {
            if (!(graphB instanceof String || graphB instanceof Map)) {
                throw new KithException(
                        "The second argument must be the name of a graph or a projection map, as the first is.");
            }
            return aligned(inquiry, graphB.equals(graphA) ? inquiry.source() : Sources.open(graphB, inquiry.call()));
        });
    }

    private static Stream<Aligned> aligned(Inquiry inquiry, Source second) {
        Config config = inquiry.config();
        Aligner aligner = aligner(config);
        GraphPair graphs = GraphPair.load(inquiry, second, aligner::bytes);
        Nodes sources = inquiry.source().nodes();
        Nodes targets = second.nodes();
        Aligner informed =
                aligner instanceof Regal regal ? regal.knowing(knownPairs(config, sources, targets)) : aligner;
        Ranking found = informed.align(graphs.a(), graphs.b(), inquiry.job());
        return PairRows.of(found, sources.all(), sources, targets, Aligned::new);
    }

    private static Aligner aligner(Config config) {
        boolean isRegal = config.get(METHOD) == Approach.REGAL;
        for (Parameter<?> key : isRegal ? OF_NODE2BITS : OF_REGAL) {
            if (config.isTyped(key)) {
                throw new KithException(
                        "%s has no effect with the method %s. Drop it, or pass method: '%s'.",
                        key.name(), Words.of(config.get(METHOD)), isRegal ? "node2bits" : "regal");
            }
        }
        return isRegal ? new Regal(config) : new BitBuckets(config);
    }

    private static Optional<List<List<Object>>> pairs(Object value) {
        if (!(value instanceof List<?> items)) {
            return Optional.empty();
        }
        List<List<Object>> pairs = items.stream()
                .filter(Objects::nonNull)
                .flatMap(item -> Keys.TARGET_NODES.parser().apply(StoredValues.asList(item)).stream())
                .filter(ends -> ends.size() == 2)
                .toList();
        return pairs.size() == items.size() ? Optional.of(pairs) : Optional.empty();
    }

    private static List<Pair> knownPairs(Config config, Nodes sources, Nodes targets) {
        Set<Pair> pairs = new LinkedHashSet<>();
        BitSet sourcesSeen = new BitSet();
        BitSet targetsSeen = new BitSet();
        for (List<Object> ends : config.find(KNOWN_PAIRS).orElse(List.of())) {
            sources.call().job.check();
            Pair pair = new Pair(find(ends.get(0), sources, "first"), find(ends.get(1), targets, "second"));
            if (pairs.add(pair) && (sourcesSeen.get(pair.source()) || targetsSeen.get(pair.target()))) {
                throw new KithException(
                        "knownPairs gives the %s two counterparts. Keep one of them.",
                        describe(ends.get(sourcesSeen.get(pair.source()) ? 0 : 1)));
            }
            sourcesSeen.set(pair.source());
            targetsSeen.set(pair.target());
        }
        return List.copyOf(pairs);
    }

    private static int find(Object given, Nodes nodes, String which) {
        int node = Targets.find(given, nodes);
        if (node == NodeIds.ABSENT) {
            throw new KithException(
                    "The %s graph does not hold the %s of knownPairs. Each pair is [node of graphA, node of graphB].",
                    which, describe(given));
        }
        return node;
    }

    private static String describe(Object given) {
        return given instanceof Node stored ? Entities.describe(stored) : "node " + Words.show(given);
    }
}
