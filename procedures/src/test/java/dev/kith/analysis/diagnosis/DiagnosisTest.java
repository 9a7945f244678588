package dev.kith.analysis.diagnosis;

import static dev.kith.analysis.diagnosis.Diagnosis.Verdict.COMMUNITY;
import static dev.kith.analysis.diagnosis.Diagnosis.Verdict.MIXED;
import static dev.kith.analysis.diagnosis.Diagnosis.Verdict.NEITHER;
import static dev.kith.analysis.diagnosis.Diagnosis.Verdict.ROLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.linalg.Dense;
import dev.kith.method.Embedding;
import dev.kith.method.Recipe;
import dev.kith.registry.Recipes;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosisTest {
    @ParameterizedTest
    @ValueSource(strings = {"airports-usa", "cora"})
    void eachKindGetsItsVerdictOnRealGraphs(String name) {
        TestGraph graph = PublicData.graph(name);
        Recipe community = Recipes.of("fastRP");
        Recipe role = Recipes.of("orbits");

        assertThat(verdict(graph, embed(graph, community).rows())).isEqualTo(COMMUNITY);
        assertThat(verdict(graph, embed(graph, role).rows())).isEqualTo(ROLE);
        assertThat(verdict(
                        graph,
                        embed(graph, Recipes.concat(List.of(community, role))).rows()))
                .isEqualTo(MIXED);
    }

    @Test
    void noSettingOfNode2vecMakesItARoleEmbedding() {
        TestGraph graph = Graphs.company(8, 1).graph();
        Recipe node2vec = Recipes.of("node2vec");
        for (double factor : new double[] {0.25, 4}) {
            Recipe biased = with(with(node2vec, "returnFactor", factor), "inOutFactor", 1 / factor);
            assertThat(verdict(graph, embed(graph, biased).rows())).isEqualTo(COMMUNITY);
        }
    }

    @Test
    void theScaleRunsFromChanceToPerfect() {
        TestGraph ring = Graphs.cycle(500);
        Diagnosis.Scores positions = diagnose(ring, rows(500, node ->
                        new float[] {(float) Math.cos(node * Math.PI / 250), (float) Math.sin(node * Math.PI / 250)}))
                .best();
        assertThat(positions).isEqualTo(new Diagnosis.Scores(1, 0));

        TestGraph houses = Graphs.houses(60).graph();
        float[][] orbits = embed(houses, Recipes.of("orbits")).rows();
        assertThat(diagnose(houses, orbits).best().role()).isEqualTo(1);
        float[][] degrees = rows(orbits.length, node -> new float[] {orbits[node][0]});
        assertThat(diagnose(houses, degrees).best().community()).isZero();

        // The standard error of either score is about 0.03 here.
        TestGraph messy = Graphs.messy(1000, 4000, 1);
        for (float[][] empty : List.of(Jobs.run(job -> Dense.uniform(1000, 8, 1, 7, job)), new float[1000][3])) {
            Diagnosis.Scores chance = diagnose(messy, empty).best();
            assertThat(List.of(chance.community(), chance.role())).allMatch(score -> score < 0.12);
            assertThat(chance.verdict()).isEqualTo(NEITHER);
        }
    }

    @Test
    void selfLoopsAreNoStructure() {
        TestGraph houses = Graphs.houses(60).graph();
        float[][] orbits = embed(houses, Recipes.of("orbits")).rows();
        new Random(1).ints(houses.nodeCount() / 2, 0, houses.nodeCount()).forEach(node -> houses.link(node, node));
        assertThat(diagnose(houses, orbits).best().role()).isGreaterThan(0.99);
    }

    @Test
    void hubsThatLinkToEachOtherDoNotMakeTheDegreeACommunity() {
        TestGraph graph = Graphs.messy(600, 3000, 2).simple();
        float[][] orbits = embed(graph, Recipes.of("orbits")).rows();
        assertThat(verdict(graph, rows(600, node -> new float[] {orbits[node][0]})))
                .isEqualTo(ROLE);
    }

    @Test
    void smallValuesBesideLargeOnesAreSeenAndMentioned() {
        TestGraph graph = Graphs.messy(400, 1600, 3);
        float[][] community = embed(graph, Recipes.of("vicinity")).rows();
        float[][] role = embed(graph, Recipes.of("signature")).rows();
        float[][] joined = rows(400, node -> {
            float[] row = community[node] == null ? new float[256] : Arrays.copyOf(community[node], 256);
            IntStream.range(0, 128).forEach(k -> row[128 + k] = 1000 * role[node][k]);
            return row;
        });

        Diagnosis diagnosis = diagnose(graph, joined);

        assertThat(diagnosis.asStored().verdict()).isEqualTo(ROLE);
        assertThat(diagnosis.best().verdict()).isEqualTo(MIXED);
        assertThat(diagnosis.explanation()).contains("standardized");
    }

    @Test
    void vectorsOnOneSideOfABipartiteGraphAreEnough() {
        Random random = new Random(1);
        TestGraph graph = TestGraph.of(600);
        for (int i = 0; i < 1500; i++) {
            graph.link(i % 300, 300 + 10 * random.nextInt(30) + i % 10);
        }
        float[][] all = embed(graph, Recipes.of("vicinity")).rows();
        assertThat(verdict(graph, rows(600, node -> node < 300 ? all[node] : null)))
                .isEqualTo(COMMUNITY);
    }

    @Test
    void communitiesThatOnlyWeightsRevealCount() {
        TestGraph graph = Graphs.clique(80).weighted(edge -> edge.source() % 4 == edge.target() % 4 ? 50 : 1);
        float[][] blocks = rows(80, node -> new float[] {node % 2, node % 4 < 2 ? 0 : 1});
        assertThat(verdict(graph, blocks)).isEqualTo(COMMUNITY);
        assertThat(verdict(Graphs.clique(80), blocks)).isEqualTo(NEITHER);
    }

    @Test
    void threadsChangeNoBit() {
        TestGraph graph = Graphs.messy(400, 1600, 4).asDirected().withRandomWeights(1);
        float[][] rows = embed(graph, Recipes.of("fastRP")).rows();
        assertThat(Jobs.<Diagnosis>run(1, 42, job -> Diagnosis.of(graph.build(job), rows, job)))
                .isEqualTo(diagnose(graph, rows));
    }

    @Test
    void tooFewNodesAreRefused() {
        assertThatThrownBy(() -> diagnose(TestGraph.of(100, 0, 1, 2, 2), new float[100][2]))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("this graph has 2");
    }

    private static Recipe with(Recipe recipe, String key, double value) {
        return recipe.with(
                recipe.method().declaration().parameters().stream()
                        .filter(own -> own.name().equals(key))
                        .findAny()
                        .orElseThrow(),
                value);
    }

    private static float[][] rows(int count, IntFunction<float[]> row) {
        return IntStream.range(0, count).mapToObj(row).toArray(float[][]::new);
    }

    private static Embedding embed(TestGraph graph, Recipe recipe) {
        return graph.run(recipe.method(), recipe.config());
    }

    private static Diagnosis.Verdict verdict(TestGraph graph, float[][] rows) {
        return diagnose(graph, rows).best().verdict();
    }

    private static Diagnosis diagnose(TestGraph graph, float[][] rows) {
        return Jobs.run(job -> Diagnosis.of(graph.build(job), rows, job));
    }
}
