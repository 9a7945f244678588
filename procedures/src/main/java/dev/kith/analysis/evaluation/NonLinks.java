package dev.kith.analysis.evaluation;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.graph.NodeLabels;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Draws pairs of nodes that have no link, but could have. Two users of a shop never link, and telling such a pair from
 * a purchase would be no achievement. So each pair stands in for one link, and its ends are of the same sorts as that
 * link's: they have the same labels and, in a bipartite graph, lie on the same sides. No pair is drawn twice.
 */
final class NonLinks {
    private static final int ATTEMPTS = 200;

    private final Edges edges;
    private final int[] sortOf;
    private final Groups sorts;
    private final LongSet drawn = new LongOpenHashSet();
    private final SplittableRandom random;

    /** Only nodes that are {@code eligible} are drawn. */
    NonLinks(Edges edges, NodeLabels labels, IntPredicate eligible, Job job) {
        this.edges = edges;
        random = Seeds.random(job.seed(), 1);
        long[] keys = Arrays.stream(sides(edges.graph(), job)).asLongStream().toArray();
        long number = 0;
        for (BitSet carriers : labels.nodesByLabel().values()) {
            job.check();
            long label = number++;
            carriers.stream().forEach(node -> keys[node] = Seeds.mix(keys[node], label));
        }
        Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
        sortOf = new int[keys.length];
        for (int node = 0; node < keys.length; node++) {
            job.checkEvery(node);
            sortOf[node] = eligible.test(node) ? numbers.computeIfAbsent(keys[node], fresh -> numbers.size()) : -1;
        }
        sorts = Groups.of(sortOf, numbers.size());
    }

    static long bytes(long nodes) {
        return 48 * nodes;
    }

    /** Adds a stand-in for a link between eligible nodes, unless nearly all such pairs are linked or drawn. */
    boolean addLike(int edge, EdgeList pairs) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            int one = like(edges.low()[edge]);
            int other = like(edges.high()[edge]);
            if (one != other
                    && edges.between(one, other) == Edges.NONE
                    && drawn.add((long) Math.min(one, other) << 32 | Math.max(one, other))) {
                pairs.add(one, other, 1);
                return true;
            }
        }
        return false;
    }

    private int like(int node) {
        return sorts.members()[sorts.offsets()[sortOf[node]] + random.nextInt(sorts.size(sortOf[node]))];
    }

    /** 1 or -1 for each node of a bipartite graph, and otherwise 0 for all. */
    private static int[] sides(Graph graph, Job job) {
        int[] sides = new int[graph.nodeCount()];
        IntArrayList pending = new IntArrayList();
        for (int start = 0; start < sides.length; start++) {
            if (sides[start] == 0) {
                sides[start] = 1;
                pending.push(start);
            }
            while (!pending.isEmpty()) {
                int node = pending.popInt();
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    job.checkEvery(arc);
                    int neighbour = graph.targets()[arc];
                    if (sides[neighbour] == 0) {
                        sides[neighbour] = -sides[node];
                        pending.push(neighbour);
                    } else if (sides[neighbour] == sides[node] && neighbour != node) {
                        return new int[sides.length];
                    }
                }
            }
        }
        return sides;
    }
}
