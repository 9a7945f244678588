package dev.kith.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Method;
import dev.kith.model.Model;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RolXTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void theJobsOfACompanyAreFoundWithoutBeingCounted(int seed) {
        Labelled company = Graphs.company(30, seed);
        Assignment roles = company.graph().run(new RolX(), Config.DEFAULTS);
        assertThat(roles.count()).isBetween(4, 5);
        assertThat(Scores.nmi(roles.groups(), company.classes())).isGreaterThan(0.8);
        assertThat(Scores.nmi(company.graph().run(new RolX(), withRoles(4)).groups(), company.classes()))
                .isGreaterThan(0.9);
    }

    static Stream<Method<Assignment>> transferring() {
        return Stream.of(new RolX(), new Glrd());
    }

    @ParameterizedTest
    @MethodSource("transferring")
    void rolesTrainedOnAFewHousesKeepTheirIdsOnMany(Method<Assignment> method) {
        Labelled few = Graphs.houses(4);
        Labelled many = Graphs.houses(50);
        Model model = Model.blank();
        int[] trained = run(method, few.graph(), model);
        int[] byClass = new int[5];
        IntStream.range(0, trained.length).forEach(node -> byClass[few.classes()[node]] = trained[node]);
        assertThat(IntStream.of(byClass).distinct()).hasSizeGreaterThanOrEqualTo(4);
        assertThat(run(method, many.graph(), Model.read(model.text())))
                .isEqualTo(
                        IntStream.of(many.classes()).map(kind -> byClass[kind]).toArray());
    }

    @ParameterizedTest
    @MethodSource("transferring")
    void rolesTrainedOnABarbellKeepTheirIdsOnALargerOne(Method<Assignment> method) {
        Model model = Model.blank();
        int[] trained = run(method, Graphs.barbell().graph(), model);
        TestGraph larger = Graphs.clique(15).beside(TestGraph.of(40)).beside(Graphs.clique(15));
        IntStream.range(14, 55).forEach(node -> larger.link(node, node + 1));
        int[] applied = run(method, larger, Model.read(model.text()));
        assertThat(trained[0]).isNotEqualTo(trained[14]);
        assertThat(Arrays.copyOfRange(applied, 0, 14)).containsOnly(trained[0]);
        assertThat(Arrays.copyOfRange(applied, 17, 53)).containsOnly(trained[14]);
        assertThat(Arrays.copyOfRange(applied, 14, 17)).isEqualTo(Arrays.copyOfRange(trained, 9, 12));
    }

    @Test
    void theRankFollowsTheNumberOfKindsOfNode() {
        TestGraph graph = Graphs.cycle(30);
        assertThat(graph.run(new RolX(), Config.DEFAULTS).count()).isEqualTo(1);
        graph = graph.beside(Graphs.clique(30));
        assertThat(graph.run(new RolX(), Config.DEFAULTS).count()).isEqualTo(2);
        for (int star = 0; star < 10; star++) {
            graph = graph.beside(Graphs.star(8));
        }
        assertThat(graph.run(new RolX(), Config.DEFAULTS).count()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5, 20_000})
    void aStarsCentreHasARoleOfItsOwn(int leaves) {
        Assignment roles = Graphs.star(leaves).run(new RolX(), Config.DEFAULTS);
        assertThat(roles.count()).isEqualTo(2);
        assertThat(Groups.of(roles.groups(), 2).membersOf(1)).containsExactly(0);
    }

    @Property(tries = 40, seed = "1")
    void membershipsAreSharesWhoseLargestIsTheRole(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 10) int roleCount) {
        Assignment roles = Graphs.any(40, seed).run(new RolX(), withRoles(roleCount));
        assertThat(roles.count()).isBetween(1, roleCount);
        for (int node = 0; node < roles.groups().length; node++) {
            float[] shares = roles.memberships()[node];
            assertThat(roles.groups()[node]).isEqualTo(shares == null ? Assignment.NONE : Vectors.argMax(shares));
            if (shares != null) {
                double[] values = IntStream.range(0, shares.length)
                        .mapToDouble(role -> shares[role])
                        .toArray();
                assertThat(Arrays.stream(values)).hasSize(roles.count()).allMatch(share -> share >= 0);
                assertThat(Arrays.stream(values).sum()).isCloseTo(1, within(1e-5));
            }
        }
    }

    @Test
    void anIsolatedNodeHasNoRoleAndChangesNoOther() {
        int[] roles = Graphs.karate()
                .beside(TestGraph.of(1))
                .run(new RolX(), Config.DEFAULTS)
                .groups();
        assertThat(roles)
                .startsWith(Graphs.karate().run(new RolX(), Config.DEFAULTS).groups())
                .endsWith(Assignment.NONE);
    }

    @Test
    void aPropertyTellsNodesOfEqualStructureApart() {
        float[][] values = IntStream.range(0, 20)
                .mapToObj(node -> new float[] {node % 2 * 100})
                .toArray(float[][]::new);
        int[] roles = Graphs.cycle(20)
                .run(new RolX(), Config.DEFAULTS, new Features(List.of("x"), values))
                .groups();
        assertThat(roles)
                .isEqualTo(IntStream.range(0, 20)
                        .map(node -> (node + roles[0]) % 2)
                        .toArray());
    }

    @Test
    void fewerRolesThanAskedForEarnAWarning() {
        assertThat(Graphs.star(5).warnings(new RolX(), withRoles(4)))
                .containsExactly("The structure gives only 2 distinct roles.");
    }

    private static int[] run(Method<Assignment> method, TestGraph graph, Model model) {
        return Jobs.run(job -> method.run(
                        TestInput.of(graph.build(job), Features.none(graph.nodeCount()), model), Config.DEFAULTS, job))
                .groups();
    }

    private static Config withRoles(int count) {
        return Config.DEFAULTS.with(RolX.ROLE_COUNT, count);
    }

    @ParameterizedTest
    @ValueSource(strings = {"blogcatalog", "github", "airports-usa", "ppi"})
    void theLargestHubsShareNoRoleWithMostLeaves(String name) {
        TestGraph graph = PublicData.graph(name);
        Graph built = Jobs.run(graph::build);
        int[] roles = graph.run(new RolX(), Config.DEFAULTS).groups();
        int[] ofLeaves = IntStream.range(0, roles.length)
                .map(node -> built.degree(node) == 1 ? roles[node] : Assignment.NONE)
                .toArray();
        int leafRole = Groups.of(ofLeaves, roles.length).largestFirst()[0];
        assertThat(IntStream.range(0, roles.length)
                        .boxed()
                        .sorted(Comparator.comparingInt(node -> -built.degree(node)))
                        .limit(roles.length / 50))
                .noneMatch(hub -> roles[hub] == leafRole);
    }
}
