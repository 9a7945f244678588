package dev.kith.analysis.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.method.Input;
import dev.kith.runtime.Job;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecommenderTest {

    @ParameterizedTest
    @CsvSource({"cora,,vicinity,0.77", "airports-brazil,,signature,", "actor,words,features,0.0"})
    void picksWhatEachPublicGraphIsKnownFor(String graph, String features, String method, Double homophily) {
        Recommender.Result result = Jobs.run(job -> rank(
                Fixtures.publicInput(graph, job), Stream.ofNullable(features).toList(), job));
        assertThat(result.ranking().get(0).candidate().method()).isEqualTo(method);
        if (homophily != null) {
            assertThat(result.homophily().orElseThrow()).isCloseTo(homophily, within(0.01));
        }
    }

    @Test
    void theKindSwapsWithTheLabel() {
        int size = 30;
        int hubs = 5;
        TestGraph graph = TestGraph.of(4 * size);
        Random random = new Random(1);
        for (int node = 0; node < graph.nodeCount(); node++) {
            int first = node - node % size;
            for (int link = 0; link < 2; link++) {
                graph.link(node, first + random.nextInt(hubs));
            }
            if (node % size < hubs) {
                graph.link(node, size * random.nextInt(4) + random.nextInt(hubs));
            }
        }
        Recommender.Result byCommunity = rank(graph, node -> node / size);
        Recommender.Result byRole = rank(graph, node -> node % size < hubs ? 1 : 0);

        assertThat(byCommunity.ranking().get(0).candidate().kind()).isEqualTo("community");
        assertThat(byCommunity.homophily().orElseThrow()).isGreaterThan(0.8);
        assertThat(byRole.ranking().get(0).candidate().kind()).isEqualTo("role");
        assertThat(byRole.homophily().orElseThrow()).isNegative();
    }

    @Test
    void saysSoWhenNothingBeatsAGuess() {
        Random random = new Random(1);
        Recommender.Ranked best = rank(Graphs.messy(200, 800, 1), node -> random.nextInt(3))
                .ranking()
                .get(0);
        assertThat(best.candidate()).isEqualTo(Candidate.MAJORITY);
        assertThat(best.reason()).startsWith("Nothing clearly beats").contains("configuration is that of degree");
    }

    /** The rare class lies in one block, but is a minority even there, so no model should ever predict it. */
    @Test
    void aRareClassIsJudgedByHowWellItIsRanked() {
        Recommender.Result result = rank(Graphs.planted(5, 60, 0.2, 0.005, 1).graph(), node -> node % 15 == 0 ? 1 : 0);
        assertThat(result.metric()).isEqualTo("rocAuc");
        assertThat(result.ranking().get(0).candidate().kind()).isEqualTo("community");
    }

    /** The two lie in one block, so a community embedding ranks them high. Two prove nothing, though. */
    @Test
    void aHandfulOfRareExamplesGivesAWarningAndNoWinner() {
        TestGraph graph = Graphs.planted(5, 60, 0.2, 0.005, 1).graph();
        int[] labels =
                IntStream.range(0, 300).map(node -> node % 150 == 0 ? 1 : 0).toArray();
        Jobs.perform(job -> {
            Recommender.Result result = rank(Fixtures.input(graph, job).with(Fixtures.LABEL, labels), List.of(), job);
            assertThat(result.ranking().get(0).candidate()).isEqualTo(Candidate.MAJORITY);
            assertThat(job.warnings()).anyMatch(warning -> warning.contains("about 2 examples among the 300"));
        });
    }

    @Test
    void homophilyFollowsItsFormula() {
        // Of the three labelled links two agree, and each class has half their ends.
        TestGraph path = TestGraph.of(5, 0, 1, 1, 2, 2, 3, 3, 4, 0, 0);
        for (TestGraph graph : List.of(path, path.asDirected())) {
            Jobs.perform(job -> {
                TestInput input = Fixtures.input(graph, job).with(Fixtures.LABEL, new int[] {0, 0, 1, 1, -1});
                assertThat(Homophily.of(input.graph(), Fixtures.classes(input), job)
                                .orElseThrow())
                        .isCloseTo((2.0 / 3 - 0.5) / 0.5, within(1e-12));
            });
        }
    }

    private static Recommender.Result rank(TestGraph graph, IntUnaryOperator label) {
        int[] labels = IntStream.range(0, graph.nodeCount()).map(label).toArray();
        return Jobs.run(job -> rank(Fixtures.input(graph, job).with(Fixtures.LABEL, labels), List.of(), job));
    }

    private static Recommender.Result rank(Input input, List<String> features, Job job) {
        return new Recommender(features).rank(input, Fixtures.classes(input), Fixtures.DEFAULTS, bytes -> {}, job);
    }
}
