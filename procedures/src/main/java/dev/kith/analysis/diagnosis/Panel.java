package dev.kith.analysis.diagnosis;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The sampled nodes that a diagnosis looks at: random anchors, and for each the nodes that short walks from it reach.
 * Members are numbered from 0, the anchors first.
 */
final class Panel {
    static final int ANCHORS = 1000;

    /** Walks of one step and of two, since some embeddings keep the two sides of a bipartite graph apart. */
    static final int LENGTHS = 2;

    static final int MAX_SIZE = ANCHORS * (1 + LENGTHS);
    static final int ABSENT = -1;

    private static final int MAX_STEPS = 16;
    private static final int NEIGHBOURS_FOLLOWED = 128;

    private final Graph graph;
    private final double[] strengths;
    private final int[] memberOf;
    private final IntArrayList nodes = new IntArrayList();
    private final int anchorCount;
    private final int[][][] partners;

    /** {@code usable} holds the nodes that have both a vector and a neighbour. */
    Panel(Graph graph, int[] usable, Job job) {
        this.graph = graph;
        strengths = graph.strengths(job);
        memberOf = new int[graph.nodeCount()];
        Arrays.fill(memberOf, ABSENT);
        anchorCount = Math.min(ANCHORS, usable.length);
        IntStream.of(Seeds.permutation(job.seed(), usable.length))
                .limit(anchorCount)
                .forEach(i -> join(usable[i]));
        // A small graph makes up for its few anchors by more walks from each.
        partners = new int[LENGTHS][anchorCount][ANCHORS / anchorCount];
        for (int anchor = 0; anchor < anchorCount; anchor++) {
            SplittableRandom random = Seeds.random(job.seed(), anchor);
            for (int length = 0; length < LENGTHS; length++) {
                for (int walk = 0; walk < partners[length][anchor].length; walk++) {
                    job.check();
                    partners[length][anchor][walk] = partner(node(anchor), length + 1, usable, random);
                }
            }
        }
    }

    int size() {
        return nodes.size();
    }

    int anchorCount() {
        return anchorCount;
    }

    int node(int member) {
        return nodes.getInt(member);
    }

    /** The members at which walks of {@code length} + 1 steps ended, with {@link #ABSENT} for those that found none. */
    int[] partners(int length, int anchor) {
        return partners[length][anchor];
    }

    /**
     * The members that lie in the half of the panel farthest from an anchor, which in a sparse graph is all that are
     * three or more steps away. Closeness is the chance that one step or two reach a member, over its degree.
     */
    int[] farFrom(int anchor) {
        int node = node(anchor);
        double[] closeness = new double[size()];
        spread(node, 1 / strengths[node], closeness);
        int[] arcs = Groups.spread(
                IntStream.range(graph.offsets()[node], graph.offsets()[node + 1])
                        .toArray(),
                NEIGHBOURS_FOLLOWED);
        double share = (double) graph.degree(node) / arcs.length / strengths[node];
        for (int arc : arcs) {
            int via = graph.targets()[arc];
            spread(via, share * graph.weight(arc) / strengths[via], closeness);
        }
        closeness[anchor] = Double.POSITIVE_INFINITY;
        double median =
                Arrays.stream(closeness).sorted().skip(size() / 2).findFirst().orElseThrow();
        return IntStream.range(0, size())
                .filter(member -> closeness[member] <= median)
                .toArray();
    }

    private void spread(int node, double mass, double[] closeness) {
        if (graph.degree(node) > 16 * size()) {
            for (int member = 0; member < size(); member++) {
                int arc = graph.findArc(node, node(member));
                closeness[member] += arc < 0 ? 0 : mass * graph.weight(arc) / strengths[node(member)];
            }
            return;
        }
        for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
            int target = graph.targets()[arc];
            if (memberOf[target] != ABSENT) {
                closeness[memberOf[target]] += mass * graph.weight(arc) / strengths[target];
            }
        }
    }

    /** Walks on past nodes without a vector, as when only the authors of a graph of authors and papers have one. */
    private int partner(int start, int leastSteps, int[] usable, SplittableRandom random) {
        int node = start;
        for (int step = 1; step <= MAX_STEPS; step++) {
            node = step(node, random);
            if (step >= leastSteps && node != start && Arrays.binarySearch(usable, node) >= 0) {
                return join(node);
            }
        }
        return ABSENT;
    }

    private int step(int node, SplittableRandom random) {
        int arc = graph.offsets()[node];
        if (!graph.isWeighted()) {
            return graph.targets()[arc + random.nextInt(graph.degree(node))];
        }
        double left = random.nextDouble() * strengths[node] - graph.weight(arc);
        while (left > 0 && arc + 1 < graph.offsets()[node + 1]) {
            left -= graph.weight(++arc);
        }
        return graph.targets()[arc];
    }

    private int join(int node) {
        if (memberOf[node] == ABSENT) {
            memberOf[node] = nodes.size();
            nodes.add(node);
        }
        return memberOf[node];
    }
}
