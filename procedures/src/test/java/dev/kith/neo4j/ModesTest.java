package dev.kith.neo4j;

import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Features;
import dev.kith.graph.Relationships;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.method.Method;
import dev.kith.method.Trait;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Host;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.registry.Registry;
import dev.kith.runtime.Job;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every mode of every registered method, at its defaults, on the karate club. */
class ModesTest {
    private static final String GRAPH = "{nodeKeyProperty: 'id', relationshipTimeProperty: 'time'}";
    private static final List<String> COMMON = List.of(
            "method",
            "kind",
            "nodeCount",
            "nodesSkipped",
            "projectMillis",
            "computeMillis",
            "warnings",
            "statistics",
            "configuration");
    private static final Map<String, List<String>> OWN_COLUMNS = Map.of(
            "embed", List.of("embeddingDimension", "featureNames"),
            "roles", List.of("roleCount", "roles"),
            "communities", List.of("communityCount", "modularity"));
    private static final Map<String, String> VALUE_COLUMN =
            Map.of("embed", "embedding", "roles", "roleId", "communities", "communityId");

    record Case(String job, Method<?> method) {
        String call(String mode, String graph, String keys) {
            return "CALL kith." + job + "." + mode + "(" + graph + ", {method: $p0" + keys
                    + (has(Trait.NEEDS_FEATURES) ? ", featureProperties: 'residues'" : "")
                    + (has(Trait.NEEDS_CLASSES) ? ", labelProperty: 'half'" : "") + "})";
        }

        boolean has(Trait trait) {
            return method.declaration().has(trait);
        }

        String name() {
            return method.declaration().name();
        }

        /** What the method gives without Neo4j. */
        List<Object> expected() {
            Object result = Jobs.run(this::run);
            return result instanceof Embedding embedding
                    ? Arrays.stream(embedding.rows()).map(StoredValues::asList).toList()
                    : Arrays.stream(((Assignment) result).groups())
                            .<Object>mapToObj(group -> (long) group)
                            .toList();
        }

        List<String> ownWarnings() {
            return Jobs.run(running -> {
                run(running);
                return running.warnings();
            });
        }

        private Object run(Job running) {
            float[][] residues = new float[34][];
            Arrays.setAll(residues, id -> new float[] {id % 2, id % 3, id % 5});
            Features features =
                    has(Trait.NEEDS_FEATURES) ? new Features(List.of("a", "b", "c"), residues) : Features.none(34);
            int[] halves = IntStream.range(0, 34).map(id -> id / 17).toArray();
            Config config = has(Trait.NEEDS_FEATURES)
                    ? Config.DEFAULTS.with(CommonKeys.FEATURE_PROPERTIES, "residues")
                    : Config.DEFAULTS;
            TestInput input = TestGraph.input(Graphs.karate().build(running), features)
                    .labelled(node -> "Member")
                    .with("half", halves);
            Relationships each = input.relationships();
            double[] times = IntStream.range(0, 78)
                    .mapToDouble(i -> each.edges().source(i) * each.edges().target(i) % 11)
                    .toArray();
            return method.run(
                    input.with(new Relationships(each.edges(), each.ids(), each.types(), List.of("KNOWS"), times)),
                    has(Trait.NEEDS_CLASSES) ? config.with(CommonKeys.LABEL_PROPERTY, "half") : config,
                    running);
        }

        @Override
        public String toString() {
            return job + " " + name();
        }
    }

    static Stream<Case> methods() {
        return Registry.ALL.stream()
                .flatMap(family -> family.methods().stream().map(method -> new Case(family.job(), method)));
    }

    static Stream<Case> softMethods() {
        return methods().filter(each -> each.has(Trait.SOFT));
    }

    @BeforeEach
    void load() {
        Database.loadKarate();
        rows("MATCH (n) SET n.residues = [n.id % 2, n.id % 3, n.id % 5], n.half = n.id / 17");
        rows("MATCH (a)-[r]->(b) SET r.time = a.id * b.id % 11");
        rows("CALL kith.graph.project('g', " + GRAPH + ")");
    }

    @ParameterizedTest
    @MethodSource("methods")
    void streamWriteAndMutateDeliverTheMethodsResult(Case each) {
        List<Object> expected = each.expected();
        String value = VALUE_COLUMN.get(each.job);
        long available = Host.get().memory.available();

        assertThat(column(
                        each.call("stream", GRAPH, "") + " YIELD node, " + value + " RETURN " + value
                                + " ORDER BY node.id",
                        each.name()))
                .isEqualTo(expected);
        for (String commit : List.of("caller", "batches")) {
            assertThat(row(each.call("write", GRAPH, ", writeProperty: $p1, commit: $p1"), each.name(), commit))
                    .containsEntry("nodePropertiesWritten", 34L)
                    .containsEntry("commit", commit)
                    .containsOnlyKeys(columns(each, "nodePropertiesWritten", "writeMillis", "commit"));
            assertThat(column("MATCH (n) RETURN n[$p0] ORDER BY n.id", commit)).isEqualTo(expected);
        }
        assertThat(Host.get().memory.available()).isEqualTo(available);

        assertThat(row(each.call("mutate", "'g'", ", mutateProperty: 'kept'"), each.name()))
                .containsOnlyKeys(columns(each));
        assertThat(column("CALL kith.graph.nodeProperties.stream('g', 'kept') YIELD value RETURN value"))
                .isEqualTo(expected);
        assertThat(value("MATCH (n) RETURN count(n.kept)")).isEqualTo(0L);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void statsSummarizesWithAConfigurationThatCanBePassedInAgain(Case each) {
        Map<String, Object> summary =
                row(each.call("stats", "'g'", ""), each.name().toUpperCase(Locale.ROOT));
        Map<String, Object> again = row("CALL kith." + each.job + ".stats('g', $p0)", summary.get("configuration"));

        assertThat(summary)
                .containsOnlyKeys(columns(each))
                .containsEntry("method", each.name())
                .containsEntry("kind", Words.of(each.method.declaration().kind()))
                .containsEntry("nodeCount", 34L)
                .containsEntry("nodesSkipped", 0L)
                .containsEntry("warnings", each.ownWarnings());
        summary.forEach((column, value) -> {
            if (!column.endsWith("Millis")) {
                assertThat(again).containsEntry(column, value);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("methods")
    void estimateCountsTheProjectionAndTheWrite(Case each) {
        Map<String, Object> named = row(each.call("estimate", "'g'", ""), each.name());
        long projected =
                (Long) row(each.call("estimate", GRAPH, ""), each.name()).get("bytes");
        long written = (Long) row(each.call("estimate", GRAPH, ", writeProperty: 'estimated'"), each.name())
                .get("bytes");

        assertThat(named)
                .containsKeys("requiredMemory", "availableBytes")
                .containsEntry("nodeCount", 34L)
                .containsEntry("relationshipCount", 78L);
        assertThat((Long) named.get("bytes")).isPositive().isLessThan(projected);
        assertThat(written).isGreaterThanOrEqualTo(projected);
        assertThat(value("MATCH (n) RETURN count(n.estimated)")).isEqualTo(0L);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void targetsGetWhatTheyWouldInTheWholeGraph(Case each) {
        Object founders = column("MATCH (n) WHERE n.id < 3 RETURN elementId(n)");

        rows(each.call("write", GRAPH, ", writeProperty: 'result', targetNodes: $p1"), each.name(), founders);

        assertThat(column("MATCH (n) WHERE n.result IS NOT NULL RETURN n.result ORDER BY n.id"))
                .isEqualTo(each.expected().subList(0, 3));
    }

    @ParameterizedTest
    @MethodSource("softMethods")
    void membershipsAreSharesThatEveryModeAgreesOn(Case each) {
        List<Object> streamed =
                column(each.call("stream", "'g'", "") + " YIELD memberships RETURN memberships", each.name());
        Map<String, Object> summary =
                row(each.call("write", "'g'", ", writeProperty: 'main', membershipProperty: 'shares'"), each.name());
        rows(each.call("mutate", "'g'", ", mutateProperty: 'main', membershipProperty: 'shares'"), each.name());

        assertThat(summary).containsEntry("nodePropertiesWritten", 68L);
        assertThat(column("MATCH (n) RETURN n.shares ORDER BY n.id")).isEqualTo(streamed);
        assertThat(column("CALL kith.graph.nodeProperties.stream('g', 'shares') YIELD value RETURN value"))
                .isEqualTo(streamed);
        assertThat(column("MATCH (n) RETURN reduce(sum = 0.0, share IN n.shares | sum + share)"))
                .allSatisfy(sum -> assertThat((Double) sum).isCloseTo(1, within(1e-5)));
    }

    private static List<String> columns(Case each, String... more) {
        return Stream.of(COMMON, OWN_COLUMNS.get(each.job), List.of(more))
                .flatMap(List::stream)
                .toList();
    }
}
