package dev.kith.role.edge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.role.RolX;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class EdgeRolesTest {
    @Test
    void theEdgesOfACycleACliqueOrAStarHaveOneRole() {
        assertThat(names(Graphs.cycle(9))).containsExactly("chain link");
        assertThat(names(Graphs.clique(6))).containsExactly("clique edge");
        assertThat(names(Graphs.star(7))).containsExactly("spoke");
        assertThat(Graphs.star(7).warnings(new EdgeRoles(), Config.DEFAULTS))
                .singleElement()
                .asString()
                .contains("only 1 role");
    }

    @Test
    void theEdgeBetweenTwoCliquesIsABridgeAndAloneInItsRole() {
        TestGraph graph = Graphs.clique(6).beside(Graphs.clique(6));
        graph.link(5, 6);

        EdgeRoleExplainer.Description last = explain(graph).get(explain(graph).size() - 1);

        assertThat(last.name()).isEqualTo("bridge");
        assertThat(last.size()).isEqualTo(1);
        assertThat(last.examples()).containsExactly(15);
        assertThat(last.reason())
                .isEqualTo(
                        "Typically its ends have degrees 6 and 6, share no neighbour and lie on no chordless 4-cycle.");
    }

    @Test
    void findsPlantedRolesAndTheirNumber() {
        TestGraph graph = Graphs.cycle(40);
        for (int size = 6; size < 9; size++) {
            graph = graph.beside(Graphs.clique(size)).beside(Graphs.star(size + 6));
        }

        assertThat(explain(graph).stream().map(role -> role.name() + " " + role.size()))
                .containsExactly("clique edge 64", "chain link 40", "spoke 39");
    }

    @Test
    void weightsAloneCanMakeARole() {
        TestGraph ring = Graphs.cycle(30).weighted(edge -> edge.source() % 3 == 0 ? 50 : 1);

        assertThat(explain(ring).stream().map(EdgeRoleExplainer.Description::size))
                .containsExactly(20, 10);
        assertThat(explain(ring).get(1).features().get(0)).isEqualTo(new EdgeRoleExplainer.Median("weight", 50, 1));
        assertThat(names(ring)).doesNotHaveDuplicates();
    }

    @Test
    void roleCountFixesTheNumber() {
        Assignment result = Graphs.karate().run(new EdgeRoles(), Config.DEFAULTS.with(RolX.ROLE_COUNT, 5));

        assertThat(Arrays.stream(result.groups()).distinct()).hasSize(5);
    }

    private static List<String> names(TestGraph graph) {
        return explain(graph).stream().map(EdgeRoleExplainer.Description::name).toList();
    }

    private static List<EdgeRoleExplainer.Description> explain(TestGraph graph) {
        Assignment roles = graph.run(new EdgeRoles(), Config.DEFAULTS);
        return Jobs.run(job -> EdgeRoleExplainer.explain(
                graph.build(job), Groups.of(roles.groups(), roles.count()), edge -> edge, job));
    }
}
