package dev.kith.analysis.alignment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.linalg.Ranking;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BitBucketsTest {
    private static final BitBuckets BUCKETS = new BitBuckets(Config.DEFAULTS);

    @Test
    void findsTheOtherHalfOfASplitIdentityFarMoreOftenThanChance() {
        TestGraph messages = PublicData.graph("collegemsg");
        int count = messages.nodeCount();
        int[] sent = new int[count];
        messages.edges().forEach(edge -> sent[edge.source()]++);
        int[] split = IntStream.range(0, count)
                .filter(node -> node % 3 == 0 && sent[node] >= 20)
                .toArray();
        Random random = new Random(1);
        TestGraph graph = TestGraph.of(count + split.length);
        for (TestGraph.Edge edge : messages.edges()) {
            int[] ends = {edge.source(), edge.target()};
            for (int end = 0; end < 2; end++) {
                int position = Arrays.binarySearch(split, ends[end]);
                ends[end] = position >= 0 && random.nextBoolean() ? count + position : ends[end];
            }
            graph.link(ends[0], ends[1]);
        }
        TestInput input = Copy.input(graph.weighted(edge -> 1).asDirected());
        Ranking found = Copy.align(BUCKETS, input, input);

        double recall = IntStream.range(0, split.length)
                        .filter(i -> found.contains(split[i], count + i))
                        .count()
                / (double) split.length;
        assertThat(recall).isGreaterThan(30 * 10.0 / graph.nodeCount());
        assertThat(IntStream.range(0, found.rows())).noneMatch(node -> found.contains(node, node));
    }

    @Test
    void inBucketsFarAboveTheLimitACloseCodeIsStillFoundAndScoredByItsBits() {
        Random random = new Random(2);
        long[][] targets = new long[5000][];
        Arrays.setAll(targets, node -> random.longs(2).toArray());
        long[][] sources = new long[200][];
        Arrays.setAll(sources, node -> new long[] {targets[node][0] ^ 0xFF, targets[node][1] ^ 0xFF00});
        BitBuckets tight = new BitBuckets(Config.DEFAULTS.with(BitBuckets.BUCKET_LIMIT, 16));
        Ranking found = Jobs.run(job -> tight.search(sources, targets, false, job));

        assertThat(IntStream.range(0, 200))
                .allMatch(node -> found.id(node, 0) == node && found.value(node, 0) == 0.875f);
    }

    @Test
    void nodesWithoutContextStayOutAndALabelOfOneGraphAloneDoesNotCount() {
        TestGraph graph = Graphs.karate().beside(TestGraph.of(2));
        Ranking found = Copy.align(
                BUCKETS,
                Copy.input(graph).labelled(node -> "Old"),
                Copy.input(graph).labelled(node -> "New"));

        assertThat(found.size(34)).isZero();
        assertThat(IntStream.range(0, 34)).allMatch(node -> found.value(node, 0) == 1 && !found.contains(node, 35));
    }

    @Test
    void neitherTiesNorWalksGiveTheOrderOfNodesAway() {
        Copy star = Copy.inOrder(Graphs.star(1000), 0, 1);
        assertThat(star.recall(star.align(BUCKETS))).isLessThan(0.03);

        TestGraph graph = Graphs.messy(300, 900, 3).simple();
        Copy inOrder = Copy.inOrder(graph, 0, 3);
        Copy shuffled = Copy.of(graph, 0, 3);
        BitBuckets walking = new BitBuckets(Config.DEFAULTS
                .with(Aligner.TOP_K, 1)
                .with(
                        BitBuckets.KEYS.stream()
                                .filter(key -> key.name().equals("walksPerNode"))
                                .findAny()
                                .orElseThrow(),
                        1));
        assertThat(inOrder.recall(inOrder.align(walking)))
                .isCloseTo(shuffled.recall(shuffled.align(walking)), within(0.1));
    }
}
