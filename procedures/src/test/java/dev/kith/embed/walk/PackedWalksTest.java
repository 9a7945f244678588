package dev.kith.embed.walk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.method.Config;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackedWalksTest {
    private static final TestGraph ACYCLIC = Graphs.karate().asDirected();

    /** The isolated nodes get no steps. */
    @ParameterizedTest
    @CsvSource({"5, 5, 80", "1, 99, 80", "99, 1, 80", "5, 5, 2", "5, 5, 4"})
    void stepCountIsThatOfFullLengthWalksFromEveryLinkedNode(int sourceCount, int sinkCount, int walkLength) {
        TestGraph linked =
                Graphs.createDirectedBicliques(1, sourceCount, sinkCount).graph();
        Config config = Config.DEFAULTS.with(RandomWalks.WALK_LENGTH, walkLength);
        long stepCount = Sequences.of(createWalks(linked.beside(TestGraph.of(500)), config)).stream()
                .mapToLong(walk -> walk.length - 1)
                .sum();
        assertThat(stepCount).isCloseTo(10L * linked.nodeCount() * (walkLength - 1), withinPercentage(5));
    }

    @Test
    void everyWalkHasAStepAndFollowsTheArcs() {
        double[][] adjacency = ACYCLIC.matrix();
        assertThat(Sequences.of(createWalks(ACYCLIC, Config.DEFAULTS)))
                .isNotEmpty()
                .allSatisfy(walk -> {
                    assertThat(walk).hasSizeGreaterThan(1);
                    for (int i = 1; i < walk.length; i++) {
                        assertThat(adjacency[walk[i - 1]][walk[i]]).isPositive();
                    }
                });
    }

    @Test
    void walksAreUnchangedWithoutSinks() {
        TestGraph withoutSinks = Graphs.karate().asDirected();
        withoutSinks.edges().addAll(Graphs.cycle(34).edges());
        for (TestGraph graph : List.of(withoutSinks, Graphs.karate().beside(TestGraph.of(3)))) {
            Corpus expected = Jobs.run(job -> new RandomWalks(graph.build(job), 80, 10, 1, 1, job));
            assertArrayEquals(
                    Sequences.of(expected).toArray(),
                    Sequences.of(createWalks(graph, Config.DEFAULTS)).toArray());
        }
    }

    @Test
    void sequencesWrittenAsAGroupEqualThoseWrittenSingly() {
        Corpus walks = createWalks(ACYCLIC, Config.DEFAULTS);
        Sequence[] group = Sequence.group(walks);
        Sequence.draw(group, group.length, 0, 1, walks, 1);
        for (int i = 0; i < group.length; i++) {
            int[] tokens = new int[walks.maxLength()];
            int length = walks.write(i, Seeds.random(1, i), tokens);
            assertThat(Arrays.copyOf(group[i].tokens, group[i].length)).isEqualTo(Arrays.copyOf(tokens, length));
        }
    }

    private static Corpus createWalks(TestGraph graph, Config config) {
        return Jobs.run(job -> Node2Vec.createWalks(graph.build(job), config, job));
    }
}
