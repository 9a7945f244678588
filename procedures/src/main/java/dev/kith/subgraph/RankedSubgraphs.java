package dev.kith.subgraph;

import dev.kith.graph.ColourHashes;
import dev.kith.graph.Graph;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Size;
import dev.kith.role.equivalence.Colours;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Simple subgraphs whose nodes are renumbered by structure alone: by falling degree, then by token, then by stable
 * colour. Nodes of one colour have the same colours in their lists of neighbours, place by place. So whatever follows
 * those lists, such as a walk with a given seed, meets the same colours in isomorphic subgraphs.
 *
 * @param order node {@code i} of {@code graph} is node {@code order[i]} of {@code subgraphs}, in the same subgraph
 * @param tokens each node's type and rough degree, numbered from the commonest down; the rarest share the last
 */
record RankedSubgraphs(Subgraphs subgraphs, Graph graph, int[] order, int[] tokens, int tokenCount, int[] colours) {
    static final int MAX_TOKENS = 256;

    /** Degrees up to 4 have a class each, and from there each doubling has two. */
    private static final int DEGREE_CLASSES = 64;

    /**
     * The subgraphs that colour refinement tells apart, in an order that depends on their structure alone.
     *
     * @param examples one subgraph of each shape
     * @param shapeOf for each subgraph, its place in {@code examples}
     */
    record Shapes(int[] examples, int[] shapeOf) {
        /** Gives each subgraph the row of its shape. */
        float[][] share(float[][] rows) {
            return Arrays.stream(shapeOf).mapToObj(shape -> rows[shape]).toArray(float[][]::new);
        }
    }

    static RankedSubgraphs of(Subgraphs given, Config config, Job job) {
        Subgraphs subgraphs = given.simple(job);
        Graph graph = subgraphs.graph();
        long[] hashes = Types.of(subgraphs, config, job);
        int[] tokens = tokens(graph, hashes, job);
        ColourHashes.addValues(
                hashes, subgraphs.features().rows(), subgraphs.features().width(), job);
        int[] colours = new Colours(subgraphs, hashes, job).stable();
        job.phase("ranking nodes");
        int[] order = order(subgraphs, tokens, colours, job);
        return new RankedSubgraphs(
                subgraphs,
                graph.renumbered(order, job),
                order,
                Arrays.stream(order).map(node -> tokens[node]).toArray(),
                Arrays.stream(tokens).max().orElseThrow() + 1,
                Arrays.stream(order).map(node -> colours[node]).toArray());
    }

    /** The peak of {@link #of}, or what it keeps together with {@code afterwards} bytes. */
    static long bytes(Size size, long afterwards) {
        long graph = 4 * size.undirectedArcs();
        long ranking = Math.max(12 * size.nodes() + Colours.bytes(size), graph + 40 * size.nodes() + afterwards);
        return Math.max(size.simpleCopyBytes(), graph + 4 * size.nodes() + ranking);
    }

    Shapes shapes(Job job) {
        long[] fingerprints = new long[subgraphs.count()];
        for (int subgraph = 0; subgraph < fingerprints.length; subgraph++) {
            for (int node = subgraphs.from(subgraph); node < subgraphs.to(subgraph); node++) {
                job.checkEvery(node);
                fingerprints[subgraph] += Seeds.mix(0, colours[node]);
            }
        }
        int[] shapeOf = ranks(fingerprints, job);
        int[] examples = new int[Arrays.stream(shapeOf).max().orElseThrow() + 1];
        for (int subgraph = 0; subgraph < shapeOf.length; subgraph++) {
            examples[shapeOf[subgraph]] = subgraph;
        }
        return new Shapes(examples, shapeOf);
    }

    /** The tokens of some nodes. */
    int[] spell(int[] nodes) {
        int[] spelled = new int[nodes.length];
        Arrays.setAll(spelled, i -> tokens[nodes[i]]);
        return spelled;
    }

    /** Numbers the distinct values from the commonest down. Those past {@code most} share the last number. */
    static int[] commonest(long[] values, int most, Job job) {
        int[] byFrequency = Assignment.largestFirst(ranks(values, job), values.length, Map.of())
                .groups();
        return Arrays.stream(byFrequency).map(rank -> Math.min(rank, most - 1)).toArray();
    }

    private static int[] tokens(Graph graph, long[] typeHashes, Job job) {
        // Where nearly every node has a type of its own, tokens should at least keep the degree.
        int[] types = commonest(typeHashes, MAX_TOKENS / 2, job);
        long[] pairs = new long[types.length];
        Arrays.setAll(pairs, node -> (long) types[node] * DEGREE_CLASSES + degreeClass(graph.degree(node)));
        return commonest(pairs, MAX_TOKENS, job);
    }

    private static int degreeClass(long degree) {
        return Long.SIZE - Long.numberOfLeadingZeros(degree * degree);
    }

    private static int[] order(Subgraphs subgraphs, int[] tokens, int[] colours, Job job) {
        long[] keys = new long[tokens.length];
        Arrays.setAll(keys, node -> -((long) subgraphs.graph().degree(node) * MAX_TOKENS + tokens[node]));
        long[] ties = Arrays.stream(colours).asLongStream().toArray();
        int[] order = IntStream.range(0, keys.length).toArray();
        job.forEach(subgraphs.count(), 64L * order.length / subgraphs.count(), (worker, first, last) -> {
            for (int subgraph = first; subgraph < last; subgraph++) {
                LongArrays.radixSortIndirect(
                        order, keys, ties, subgraphs.from(subgraph), subgraphs.to(subgraph), false);
            }
        });
        return order;
    }

    /** For each value, how many distinct values are lower. */
    private static int[] ranks(long[] values, Job job) {
        return ColourHashes.numbers(values, ColourHashes.distinct(values, job), job);
    }
}
