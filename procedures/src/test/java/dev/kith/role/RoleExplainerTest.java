package dev.kith.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.role.RoleDescription.Neighbour;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoleExplainerTest {
    @Test
    void aStarIsLeavesAroundAHub() {
        List<RoleDescription> roles = explain(Graphs.star(12), node -> node == 0 ? 1 : 0);
        assertThat(roles).extracting(RoleDescription::name).containsExactly("leaf", "hub");
        assertThat(roles).extracting(RoleDescription::size).containsExactly(12, 1);
        assertThat(roles)
                .extracting(RoleDescription::reason)
                .containsExactly(
                        "degree 1, about the median; mostly linked to role 1, hub",
                        "degree 12, 12 times the median; neighbours' degree 1 against a median of 12; mostly linked to role 0, leaf");
        assertThat(roles.get(1).examples()).containsExactly(0);
    }

    @Test
    void theBarbellIsCliquesAndAChain() {
        List<RoleDescription> roles = explain(Graphs.barbell().graph(), node -> node / 10 % 2);
        assertThat(roles).extracting(RoleDescription::name).containsExactly("clique member", "chain link");
        assertThat(roles.get(1).reason())
                .startsWith("degree 2 against a median of 9")
                .contains("no triangles");
        assertThat(roles.get(1).examples())
                .as("typical links do not touch a clique")
                .hasSize(3)
                .allMatch(node -> node > 10 && node < 19);
    }

    @Test
    void aReasonGivesWhatEarnedTheNameEvenWhereThatIsUsual() {
        TestGraph twoHubs = TestGraph.of(22);
        IntStream.range(0, 40).forEach(edge -> twoHubs.link(edge % 2, 2 + edge / 2));
        RoleDescription satellite = explain(twoHubs, node -> node < 2 ? 1 : 0).get(0);
        assertThat(satellite.name()).isEqualTo("satellite");
        assertThat(satellite.reason()).contains("its neighbours have 10 times its degree");
        assertThat(explain(Graphs.barbell().graph(), node -> node / 10 % 2)
                        .get(0)
                        .reason())
                .contains("100% of its pairs of neighbours are linked");
    }

    @Test
    void directionAndWeightAreMentionedWhereTheyStandOut() {
        TestGraph graph =
                Graphs.star(9).beside(Graphs.star(3)).asDirected().weighted(edge -> edge.source() == 0 ? 1 : 40);
        List<RoleDescription> roles =
                explain(graph, node -> node == 0 ? 0 : node < 10 ? 1 : node == 10 ? Assignment.NONE : 2);
        assertThat(roles)
                .extracting(RoleDescription::name)
                .containsExactly("sending hub", "receiving leaf (mean weight 1)", "receiving leaf (mean weight 40)");
        assertThat(roles.get(0).reason()).contains("100% of its relationships are outgoing");
        assertThat(roles.get(2).reason()).contains("mean weight 40, 40 times the median");
    }

    @Test
    void isolatedNodesAreNamedAndDoNotLowerTheMedian() {
        List<RoleDescription> roles = explain(Graphs.cycle(5).beside(TestGraph.of(20)), node -> node < 5 ? 0 : 2);
        assertThat(roles).extracting(RoleDescription::roleId).containsExactly(0, 2);
        assertThat(roles).extracting(RoleDescription::name).containsExactly("chain link", "isolated");
        assertThat(roles.get(0).reason()).isEqualTo("degree 2, about the median; mostly linked to its own role");
    }

    @Test
    void aBriefExplanationAgreesWithTheFullOneOnWhatItMeasures() {
        Graphs.Labelled company = Graphs.company(200, 1);
        Assignment jobs = new Assignment(4, company.classes(), null, Map.of());
        Groups groups = Groups.of(company.classes(), 4);
        List<RoleDescription> full =
                Jobs.run(job -> RoleExplainer.explain(company.graph().build(job), jobs, groups, job));
        List<RoleDescription> brief =
                Jobs.run(job -> RoleExplainer.briefly(company.graph().build(job), jobs, groups, job));
        for (int role = 0; role < 4; role++) {
            RoleDescription exact = full.get(role);
            assertThat(brief.get(role).size()).isEqualTo(exact.size());
            assertThat(brief.get(role).nodeSense())
                    .containsOnlyKeys(Measure.DEGREE, Measure.CLUSTERING, Measure.NEIGHBOUR_DEGREE)
                    .allSatisfy((measure, ratio) ->
                            assertThat(ratio).isCloseTo(exact.nodeSense().get(measure), within(0.1)));
        }
    }

    @Test
    void aProfileHoldsTheMeasuresOfItsNodes() {
        Profile leader =
                explain(Graphs.karate(), node -> node == 0 ? 0 : 1).get(0).profile();
        assertArrayEquals(
                new double[] {16, 18 / 120.0, 69 / 16.0, 4, 34 * 0.0969973, 34 * 231.07143 / 790},
                leader.medians().values().stream().mapToDouble(value -> value).toArray(),
                1e-5);
    }

    @Test
    void aNodeThatPathsMustPassIsABroker() {
        Labelled company = Graphs.company(12, 1);
        RoleDescription liaison =
                explain(company.graph(), node -> company.classes()[node]).get(3);
        assertThat(liaison.name()).isEqualTo("broker");
        assertThat(liaison.reason()).containsPattern("betweenness [0-9.]+ times the mean");
        assertThat(liaison.neighbours()).extracting(Neighbour::name).containsExactly("broker", "hub");
        assertThat(liaison.neighbours().get(0).share()).isCloseTo(2 / 3.0, within(1e-9));
    }

    @Test
    void theNodeSenseOfAHardRoleIsItsMeanOverThatOfAll() {
        List<RoleDescription> roles = explain(Graphs.karate(), node -> node == 0 || node == 33 ? 0 : 1);
        assertThat(roles.get(0).nodeSense().get(Measure.DEGREE)).isCloseTo(16.5 / (156 / 34.0), within(1e-9));
        assertThat(roles.get(1).nodeSense().get(Measure.DEGREE)).isCloseTo(123 / 32.0 / (156 / 34.0), within(1e-9));
    }

    @Test
    void theNodeSenseOfMembershipsUnmixesThem() {
        // Degrees 2, 4 and 6 are mixtures of a role of degree 1 and one of degree 9, which no node is.
        TestGraph graph = Graphs.clique(3).beside(Graphs.clique(5)).beside(Graphs.clique(7));
        float[][] shares = new float[15][];
        Arrays.setAll(
                shares,
                node -> node < 3
                        ? new float[] {0.875f, 0.125f}
                        : node < 8 ? new float[] {0.625f, 0.375f} : new float[] {0.375f, 0.625f});
        int[] main = IntStream.range(0, 15).map(node -> node < 8 ? 0 : 1).toArray();
        List<RoleDescription> roles = Jobs.run(job -> RoleExplainer.explain(
                graph.build(job), new Assignment(2, main, shares, Map.of()), Groups.of(main, 2), job));
        double mean = 68 / 15.0;
        assertThat(roles.get(0).nodeSense().get(Measure.DEGREE)).isCloseTo(1 / mean, within(1e-4));
        assertThat(roles.get(1).nodeSense().get(Measure.DEGREE)).isCloseTo(9 / mean, within(1e-4));
    }

    @Test
    void ofVeryManyRolesTheLargestAreDescribed() {
        int nodes = 50_000;
        int[] roles = IntStream.range(0, nodes)
                .map(node -> Math.min(node, nodes - 10))
                .toArray();
        Jobs.perform(job -> {
            List<RoleDescription> described =
                    RoleExplainer.explain(Graphs.cycle(nodes).build(job), Groups.of(roles, nodes), job);
            assertThat(described)
                    .hasSize(100)
                    .last()
                    .extracting(RoleDescription::size)
                    .isEqualTo(10);
            assertThat(job.warnings())
                    .containsExactly("There are 49991 roles, and the summary describes the 100 largest.");
        });
    }

    @Test
    void nodesWithoutRelationshipsCanBeExplained() {
        assertThat(explain(TestGraph.of(2), node -> 0))
                .extracting(RoleDescription::name)
                .containsExactly("isolated");
    }

    @Property(seed = "1")
    void anyRolesGetDistinctNamesReadableReasonsAndExamplesOfTheirOwn(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int count) {
        List<RoleDescription> roles = explain(Graphs.any(30, seed), node -> node % count);
        assertThat(roles).extracting(RoleDescription::name).doesNotHaveDuplicates();
        assertThat(roles).allSatisfy(role -> {
            assertThat(role.reason()).startsWith("degree ").doesNotContain("NaN", "Infinity", "E-");
            assertThat(role.examples()).isNotEmpty().allMatch(node -> node % count == role.roleId());
        });
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-15, 1e15, 1e-300, 1e300})
    void extremeWeightsAreToldInAFewDigits(double heavy) {
        TestGraph graph = Graphs.star(4).beside(Graphs.star(4)).weighted(edge -> edge.source() == 0 ? 1 : heavy);
        assertThat(explain(graph, node -> node / 5))
                .allSatisfy(role -> assertThat(role.name() + role.reason()).doesNotContainPattern("\\d{13}"));
    }

    private static List<RoleDescription> explain(TestGraph graph, IntUnaryOperator roleOf) {
        int[] roles = IntStream.range(0, graph.nodeCount()).map(roleOf).toArray();
        int count = 1 + IntStream.of(roles).max().orElseThrow();
        return Jobs.run(job -> RoleExplainer.explain(graph.build(job), Groups.of(roles, count), job));
    }
}
