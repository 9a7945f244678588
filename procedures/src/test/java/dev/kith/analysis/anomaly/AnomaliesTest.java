package dev.kith.analysis.anomaly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.graph.Features;
import dev.kith.method.Kind;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnomaliesTest {
    @ParameterizedTest
    @CsvSource({
        "cora, 25, 12",
        "cora, 80, 20",
        "ppi, 25, 12",
        "ppi, 80, 20",
        "actor, 25, 12",
        "actor, 80, 20",

        // This graph has small closed groups of its own, which outrank a planted clique of 15.
        "airports-usa, 25, 25",
        "airports-usa, 80, 30"
    })
    void plantedAnomaliesRankInTheTopPercent(String name, int links, int members) {
        TestGraph host = PublicData.graph(name);
        Random random = new Random(1);
        assertInTopPercent(Plant.star(host, links, random));
        assertInTopPercent(Plant.wired(host, links, random));
        assertInTopPercent(Plant.newClique(host, members, random));
    }

    @ParameterizedTest
    @CsvSource({"cora, 15", "ppi, 25", "actor, 15"})
    void soDoMostMembersOfACliqueAmongOldNodes(String name, int members) {
        assertInTopPercent(Plant.oldClique(PublicData.graph(name), members, new Random(1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cora", "ppi", "actor", "airports-usa"})
    void hubsDoNotFillTheList(String name) {
        TestGraph graph = PublicData.graph(name);
        Anomalies found = find(graph);
        int places = graph.nodeCount() / 100;
        int hubDegree = IntStream.range(0, graph.nodeCount())
                .map(found::degree)
                .sorted()
                .toArray()[graph.nodeCount() - places];
        assertThat(oddest(found, graph.nodeCount()).subList(0, places))
                .filteredOn(node -> found.degree(node) >= hubDegree)
                .hasSizeLessThan(places / 3);
    }

    @Test
    void eachAnomalyGetsItsKindAndItsFigures() {
        TestGraph host = Graphs.planted(20, 30, 0.3, 0.001, 1).graph();
        Anomalies star = find(Plant.star(host, 9, new Random(1)).graph());
        assertThat(oddest(star, 610).get(0)).isEqualTo(600);
        assertThat(star.kind(600)).isEqualTo(Kind.ROLE);
        assertThat(star.reason(600)).contains("a node with 10 neighbours", "typically have degree 1.", "(usual: 9.");

        Anomalies wired = find(Plant.wired(host, 10, new Random(1)).graph());
        assertThat(oddest(wired, 601).get(0)).isEqualTo(600);
        assertThat(wired.kind(600)).isEqualTo(Kind.COMMUNITY);
        assertThat(wired.reason(600)).contains("no community holds more than", "(usual: ");
    }

    @Test
    void aHubIsOddWhereThereAreNoOthers() {
        Anomalies found = find(Plant.wired(Graphs.planted(1, 1000, 0.008, 0, 1).graph(), 200, new Random(1))
                .graph());
        assertThat(oddest(found, 1001).get(0)).isEqualTo(1000);
        assertThat(found.reason(1000)).startsWith("Outsized");
    }

    @Test
    void weightsAndDirectionsCount() {
        TestGraph plain = Graphs.planted(1, 400, 0.05, 0, 1).graph();
        Anomalies weighted = find(plain.weighted(edge -> edge.source() == 7 || edge.target() == 7 ? 1e-12 : 1e-9));
        assertThat(oddest(weighted, 400).get(0)).isEqualTo(7);
        assertThat(weighted.reason(7)).startsWith("Oddly weighted").contains("1.0e-12");

        TestGraph mixed = TestGraph.of(400).asDirected();
        Random random = new Random(1);
        for (TestGraph.Edge edge : plain.edges()) {
            mixed.link(
                    edge.source() == 7 ? edge.source() : edge.target(),
                    edge.source() == 7 ? edge.target() : edge.source());
            if (edge.source() != 7 && edge.target() != 7 && random.nextInt(10) > 0) {
                mixed.link(edge.source(), edge.target());
            }
        }
        Anomalies directed = find(mixed);
        assertThat(oddest(directed, 400).get(0)).isEqualTo(7);
        assertThat(directed.reason(7)).startsWith("Source-like").contains("0% of its links are incoming (usual: ");
    }

    @Test
    void whereAllAreAlikeNoneIsOdd() {
        for (TestGraph graph : List.of(Graphs.clique(2), Graphs.clique(30), Graphs.cycle(3))) {
            Anomalies found = find(graph);
            assertThat(IntStream.range(0, graph.nodeCount())).allSatisfy(node -> {
                assertThat(found.score(node)).isLessThan(1e-3);
                assertThat(found.reason(node)).startsWith("Nothing stands out");
            });
        }
        assertThatThrownBy(() -> find(TestGraph.of(2, 0, 0)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("self-loop");
    }

    @Property(tries = 40, seed = "1")
    void anyGraphGetsFiniteScoresThatIgnoreConcurrency(@ForAll long seed) {
        TestGraph graph = Graphs.any(80, seed);
        Anomalies alone = find(graph, 1);
        Anomalies together = find(graph, 4);
        for (int node = 0; node < graph.nodeCount(); node++) {
            assertThat(alone.score(node)).isFinite().isNotNegative().isEqualTo(together.score(node));
            assertThat(alone.reason(node)).endsWith(".").doesNotContain("NaN", " -");
        }
    }

    private static void assertInTopPercent(Plant plant) {
        int count = plant.graph().nodeCount();
        List<Integer> top = oddest(find(plant.graph()), count).subList(0, count / 100);
        // A clique may have more members than there are places.
        assertThat(IntStream.of(plant.nodes()).filter(top::contains).count())
                .isGreaterThan(Math.min(plant.nodes().length, top.size()) / 2);
    }

    private static Anomalies find(TestGraph graph) {
        return find(graph, 2);
    }

    private static Anomalies find(TestGraph graph, int threads) {
        return Jobs.run(
                threads,
                42,
                job -> new Anomalies(
                        TestGraph.input(graph.build(job), Features.none(graph.nodeCount())),
                        Set.of(Kind.ROLE, Kind.COMMUNITY),
                        job));
    }

    private static List<Integer> oddest(Anomalies found, int count) {
        return IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(node -> -found.score(node)))
                .toList();
    }
}
