package dev.kith.analysis.anomaly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Graph;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ShortWalksTest {
    @Property(tries = 60, seed = "1")
    void agreesWithFollowingEveryWalk(@ForAll long seed) {
        Graph graph = Jobs.run(job -> Graphs.any(20, seed).build(job).simple(job));
        ShortWalks walks = Jobs.run(job -> ShortWalks.of(graph, job));
        for (int node = 0; node < graph.nodeCount(); node++) {
            long closing = 0;
            double afterOne = 0;
            double afterTwo = 0;
            for (int start : onward(graph, node, -1)) {
                int[] firsts = onward(graph, start, node);
                for (int first : firsts) {
                    if (graph.findArc(node, first) >= 0) {
                        closing++;
                        afterOne += 1.0 / firsts.length;
                    }
                    int[] seconds = onward(graph, first, start);
                    for (int second : seconds) {
                        afterTwo += graph.findArc(node, second) >= 0 ? 1.0 / firsts.length / seconds.length : 0;
                    }
                }
            }
            assertThat(walks.triangles()[node]).isEqualTo(closing / 2);
            assertThat((double) walks.afterOne()[node]).isCloseTo(afterOne, within(1e-5));
            assertThat((double) walks.afterTwo()[node]).isCloseTo(afterTwo, within(1e-5));
        }
    }

    private static int[] onward(Graph graph, int node, int cameFrom) {
        return Arrays.stream(graph.targets(), graph.offsets()[node], graph.offsets()[node + 1])
                .filter(next -> next != cameFrom)
                .toArray();
    }
}
