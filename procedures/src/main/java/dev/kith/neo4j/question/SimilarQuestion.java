package dev.kith.neo4j.question;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.analysis.similarity.SimilarNodes;
import dev.kith.analysis.similarity.SimilarNodes.Metric;
import dev.kith.linalg.Ranking;
import dev.kith.method.ChosenVectors;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.Targets;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The procedure that finds nodes like given ones. */
public class SimilarQuestion extends ProcedureContext {
    private static final Parameter<List<Object>> SOURCE_NODES =
            Targets.nodeList("sourceNodes").describedAs("The nodes to find the likes of; by default all.");
    private static final Parameter<Integer> TOP_K =
            Parameter.integer("topK", 1, 1000).withDefault(10).describedAs("The most rows for each source.");
    private static final Parameter<Metric> METRIC = Parameter.choice("similarityMetric", Metric.class)
            .describedAs("'dice' is the cosine, discounted for a difference in length. It is the default, except for a"
                    + " community embedding that this call computes.");
    private static final Parameter<List<String>> TARGET_LABELS =
            Keys.TARGET_LABELS.describedAs("Only nodes with one of these labels are candidates.");
    private static final Parameter<List<Object>> TARGET_NODES =
            Keys.TARGET_NODES.describedAs("Only these nodes are candidates. With targetLabels, nodes of either are.");

    static final Question SIMILAR = new Question(
                    "kith.similar", List.of(SOURCE_NODES, TOP_K, METRIC, TARGET_LABELS, TARGET_NODES))
            .taking(VectorKeys.ALL)
            .withMemoryKeys("topK");

    /** Each source's rows follow each other, the most similar first. */
    public record Similar(Node source, Node node, double similarity, List<String> warnings) {}

    @NotThreadSafe
    @Procedure(name = "kith.similar", mode = READ)
    @Description("The nodes most like each of sourceNodes: by role, by community or by stored vectors.")
    public Stream<Similar> similar(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return SIMILAR.stream(this, graph, config, SimilarQuestion::similarNodes);
    }

    private static Stream<Similar> similarNodes(Inquiry inquiry) {
        Config config = inquiry.config();
        ChosenVectors chosen = VectorKeys.choose(config, Kind.ROLE);
        Targets.validate(config, inquiry.source());
        Input input = inquiry.load(chosen::bytes);
        Nodes nodes = inquiry.source().nodes();
        int[] sources = config.isTyped(SOURCE_NODES) ? Targets.listed(config, SOURCE_NODES, nodes) : nodes.all();
        int[] candidates = Arrays.stream(Targets.of(config, nodes))
                .filter(nodes.isGone().negate())
                .toArray();
        if (sources.length == 0) {
            return Stream.empty();
        }
        float[] @Nullable [] vectors = chosen.rows(input, inquiry.job());

        SimilarNodes search = new SimilarNodes(
                config.find(METRIC).orElseGet(() -> defaultMetric(chosen)),
                Math.max(1, Math.min(config.get(TOP_K), candidates.length)));
        warnOfMissing(sources, node -> !search.canCompare(vectors[node]), chosen, inquiry);
        int width = ChosenVectors.width(vectors);
        inquiry.call()
                .reserveMore(search.bytes(
                        sources.length, nodes.count(), width, inquiry.job().threads()));
        Ranking similar = search.find(vectors, width, sources, candidates, inquiry.job());
        return PairRows.of(similar, sources, nodes, nodes, Similar::new);
    }

    /** In a community embedding, length follows degree or training, and says nothing of where a node lies. */
    private static Metric defaultMetric(ChosenVectors chosen) {
        boolean byCommunity = chosen.recipe()
                .filter(recipe -> recipe.method().declaration().kind() == Kind.COMMUNITY)
                .isPresent();
        return byCommunity ? Metric.COSINE : Metric.DICE;
    }

    private static void warnOfMissing(int[] sources, IntPredicate lacksVector, ChosenVectors chosen, Inquiry inquiry) {
        long missing = Arrays.stream(sources).filter(lacksVector).count();
        if (missing == sources.length) {
            throw new KithException(
                    "No source node has a vector from %s; for the cosine, zeros are none. %s",
                    Words.show(chosen.describe()),
                    chosen.recipe().isPresent()
                            ? "Check that they have relationships in this graph."
                            : "Write it first, or give kind instead of embeddingProperty.");
        }
        if (missing > 0) {
            inquiry.job()
                    .warn(String.format(Locale.ROOT, "%,d source nodes have no vector, and get no rows.", missing));
        }
    }
}
