package dev.kith.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.embed.diffusion.GraphSage;
import dev.kith.embed.structural.DeepGL;
import dev.kith.embed.structural.Feature;
import dev.kith.embed.structural.Node2Bits;
import dev.kith.embed.structural.ReFeX;
import dev.kith.embed.structural.XNetMF;
import dev.kith.graph.FeatureColumn;
import dev.kith.graph.Features;
import dev.kith.method.Config;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Methods that aggregate or scale features skip the placeholder of an absent value. */
class AbsentValuesTest {
    static Stream<Embedder> listMethodsThatIgnoreThePlaceholder() {
        return Stream.of(new GraphSage(), new XNetMF(), new Node2Bits());
    }

    @ParameterizedTest
    @MethodSource("listMethodsThatIgnoreThePlaceholder")
    void thePlaceholderHasNoEffect(Embedder method) {
        TestGraph graph = Graphs.cycle(7);
        assertThat(graph.run(method, Config.DEFAULTS, createFeatures(7, 1000)).rows())
                .isDeepEqualTo(
                        graph.run(method, Config.DEFAULTS, createFeatures(7, 3)).rows());
    }

    @Test
    void aMeanOverOnlyAbsentValuesIsAbsentInTheNextGeneration() {
        // On the path 0-1-2-3, nodes 1 and 3 have no value.
        TestGraph path = TestGraph.of(4, 0, 1, 1, 2, 2, 3);
        Feature x = new Feature("x", 0, new float[] {10, 99, 30, 99}, BitSet.valueOf(new long[] {0b1010}));

        List<Feature> first = Jobs.run(job -> x.overNeighbours(path.build(job), job));
        Feature second = Jobs.run(job -> first.get(1).meanOverNeighbours(path.build(job), job));

        assertThat(first.get(0).values()).containsExactly(0, 40, 0, 30);
        assertThat(first.get(1).values()).containsExactly(99, 20, 99, 30);
        assertThat(second.values()).containsExactly(20, 99, 25, 99);
    }

    @Test
    void refexAndDeepGlAggregatePresentValuesOnly() {
        TestGraph graph = Graphs.karate();
        Features features = createFeatures(graph.nodeCount(), 1000);
        double[] isNeighbour = graph.matrix()[0];
        double sum = 0;
        double logSum = 0;
        int count = 0;
        for (int node = 0; node < isNeighbour.length; node += 2) {
            if (isNeighbour[node] > 0) {
                sum += features.rows()[node][0];
                logSum += Math.log1p(features.rows()[node][0]);
                count++;
            }
        }
        assertThat(getMeanOfFirstNode(graph.run(new ReFeX(), Config.DEFAULTS, features)))
                .isCloseTo(Math.log1p(sum / count), within(1e-5));
        assertThat(getMeanOfFirstNode(graph.run(new DeepGL(), Config.DEFAULTS, features)))
                .isCloseTo(logSum / count, within(1e-5));
    }

    private static double getMeanOfFirstNode(Embedding embedding) {
        return embedding.rows()[0][embedding.featureNames().indexOf("mean(x)")];
    }

    /** Nodes with an odd index have no value. */
    private static Features createFeatures(int nodeCount, float placeholder) {
        BitSet absentNodes = new BitSet();
        float[][] rows = new float[nodeCount][];
        for (int node = 0; node < nodeCount; node++) {
            absentNodes.set(node, node % 2 == 1);
            rows[node] = new float[] {absentNodes.get(node) ? placeholder : 1 + node * 7 % 11};
        }
        return new Features(List.of("x"), rows).withColumns(List.of(new FeatureColumn(absentNodes, 0, node -> 0)));
    }
}
