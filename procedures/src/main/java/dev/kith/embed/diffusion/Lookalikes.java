package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.linalg.SparseMatrix;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Pairs some nodes of an undirected graph with others among them that have like structure around them. */
final class Lookalikes {
    private static final int BINS = 3 * Integer.SIZE;
    private static final int MAX_LOOKS = 16;

    private final Graph graph;

    /** By the rough numbers of walks of one and two steps, then by that of three. */
    private final int[] ranked;

    private final Int2IntMap ranks = new Int2IntOpenHashMap();
    private final int[][] byDegree;

    Lookalikes(Graph graph, int[] nodes, Job job) {
        this.graph = graph;
        double[] twoSteps = SparseMatrix.rowSums(graph, job, (node, target, arc) -> graph.degree(target));
        double[] threeSteps = SparseMatrix.rowSums(graph, job, (node, target, arc) -> twoSteps[target]);
        ranked = Arrays.stream(nodes)
                .distinct()
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(node -> bin(graph.degree(node)))
                        .thenComparingInt(node -> bin(twoSteps[node]))
                        .thenComparingDouble(node -> threeSteps[node]))
                .mapToInt(Integer::intValue)
                .toArray();
        IntStream.range(0, ranked.length).forEach(rank -> ranks.put(ranked[rank], rank));
        byDegree = new int[BINS][];
        Arrays.setAll(
                byDegree,
                bin -> Arrays.stream(ranked)
                        .filter(node -> bin(graph.degree(node)) == bin)
                        .toArray());
    }

    /** Any one of about the same degree; perhaps the node itself. */
    int ofLikeDegree(int node, SplittableRandom random) {
        int[] alike = byDegree[bin(graph.degree(node))];
        return alike[random.nextInt(alike.length)];
    }

    /** The most alike one that is over two steps away, or else the node itself. Nearer ones share its community. */
    int farAway(int node) {
        for (int look = 1; look <= MAX_LOOKS; look++) {
            int rank = ranks.get(node) + (look % 2 == 0 ? -look / 2 : (look + 1) / 2);
            if (rank >= 0 && rank < ranked.length && !areNear(node, ranked[rank])) {
                return ranked[rank];
            }
        }
        return node;
    }

    private boolean areNear(int a, int b) {
        return graph.findArc(a, b) >= 0
                || Arrays.stream(graph.targets(), graph.offsets()[a], graph.offsets()[a + 1])
                        .anyMatch(neighbour -> graph.findArc(b, neighbour) >= 0);
    }

    private static int bin(double count) {
        return (int) (3 * Math.log1p(count));
    }
}
