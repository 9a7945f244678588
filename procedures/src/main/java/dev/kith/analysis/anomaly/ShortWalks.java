package dev.kith.analysis.anomaly;

import dev.kith.embed.structural.RankedGraph;
import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * How near a node's neighbours are to each other without it. A walk leaves the node for each neighbour and goes on at
 * random, never straight back. To stand on another neighbour one step later is to close a triangle, and two steps
 * later a 4-cycle. Both are found from their highest node (Chiba, Nishizeki 1985), in time O(m·arboricity).
 *
 * @param afterOne for each node, how many of its walks are expected on another neighbour after one step
 * @param afterTwo the same after two steps
 */
record ShortWalks(long[] triangles, float[] afterOne, float[] afterTwo) {
    /** Chances are added as integers, whose sum does not depend on the order in which threads add them. */
    private static final double UNIT = 0x1p32;

    // A node's three sums lie side by side, in one cache line.
    private static final int TRIANGLES = 0;
    private static final int AFTER_ONE = 1;
    private static final int AFTER_TWO = 2;
    private static final int SUMS = 3;

    static long bytes(Size size) {
        return RankedGraph.bytes(size) + (48 + 20L * size.threads()) * size.nodes();
    }

    static ShortWalks of(Graph simple, Job job) {
        int count = simple.nodeCount();
        RankedGraph ranked = RankedGraph.of(simple, job);
        double[] onward = new double[count];
        Arrays.setAll(onward, node -> 1.0 / Math.max(1, ranked.graph().degree(node) - 1));
        AtomicLongArray sums = new AtomicLongArray(Math.multiplyExact(SUMS, count));
        PerWorker<Counter> counters = new PerWorker<>(job, () -> new Counter(ranked, onward, sums));
        // From the top down and in short ranges, because the few highest nodes have most of the work.
        simple.forEachNode(job, 512, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                if (ranked.graph().degree(count - 1 - i) > 256) {
                    job.check();
                }
                counters.get(worker).countFrom(count - 1 - i);
            }
        });
        ShortWalks walks = new ShortWalks(new long[count], new float[count], new float[count]);
        job.forEach(count, 32, (worker, from, to) -> {
            for (int rank = from; rank < to; rank++) {
                int node = ranked.original()[rank];
                walks.triangles[node] = sums.get(SUMS * rank + TRIANGLES) / 2;
                walks.afterOne[node] = (float) (sums.get(SUMS * rank + AFTER_ONE) / UNIT);
                walks.afterTwo[node] = (float) (sums.get(SUMS * rank + AFTER_TWO) / UNIT);
            }
        });
        return walks;
    }

    /** Follows the paths top, side, corner on which top is the highest node. */
    private static final class Counter {
        private final int[] offsets;
        private final int[] targets;
        private final int[] upward;
        private final double[] onward;
        private final AtomicLongArray sums;

        /** For each corner, twice the paths to it, plus 1 if it is a neighbour of top. */
        private final int[] paths;

        /** For each corner, the chances of stepping onward, added over the sides of those paths. */
        private final double[] chances;

        private final int[] reached;

        Counter(RankedGraph ranked, double[] onward, AtomicLongArray sums) {
            offsets = ranked.graph().offsets();
            targets = ranked.graph().targets();
            upward = ranked.upward();
            this.onward = onward;
            this.sums = sums;
            paths = new int[onward.length];
            chances = new double[onward.length];
            reached = new int[onward.length + 1];
        }

        void countFrom(int top) {
            if (upward[top] - offsets[top] < 2) {
                return;
            }
            int reachedCount = 0;
            for (int arc = offsets[top]; arc < upward[top]; arc++) {
                reached[reachedCount++] = targets[arc];
                paths[targets[arc]] = 1;
            }
            for (int arc = offsets[top]; arc < upward[top]; arc++) {
                double chance = onward[targets[arc]];
                // Every such row holds top itself, which ends the scan.
                for (int next = offsets[targets[arc]]; targets[next] < top; next++) {
                    int corner = targets[next];
                    reached[reachedCount] = corner;
                    reachedCount += paths[corner] == 0 ? 1 : 0;
                    paths[corner] += 2;
                    chances[corner] += chance;
                }
            }
            creditSides(top);
            creditCorners(top, reachedCount);
        }

        /** Also gives top its triangles. Each is counted twice at each of its nodes. */
        private void creditSides(int top) {
            long topTriangles = 0;
            double topAfterOne = 0;
            for (int arc = offsets[top]; arc < upward[top]; arc++) {
                int side = targets[arc];
                double afterTwo = 0;
                for (int next = offsets[side]; targets[next] < top; next++) {
                    int corner = targets[next];
                    if (closesCycle(corner)) {
                        afterTwo += (onward[top] + onward[corner]) * (chances[corner] - onward[side]);
                    }
                }
                addChance(side, AFTER_TWO, afterTwo);
                int triangles = paths[side] >>> 1;
                if (triangles > 0) {
                    sums.addAndGet(SUMS * side + TRIANGLES, 2L * triangles);
                    addChance(side, AFTER_ONE, triangles * onward[top] + chances[side]);
                    topTriangles += triangles;
                    topAfterOne += chances[side];
                }
            }
            sums.addAndGet(SUMS * top + TRIANGLES, topTriangles);
            addChance(top, AFTER_ONE, topAfterOne);
        }

        /** Also gives top its 4-cycles, and clears the scratch. */
        private void creditCorners(int top, int reachedCount) {
            double topAfterTwo = 0;
            for (int i = 0; i < reachedCount; i++) {
                int corner = reached[i];
                if (closesCycle(corner)) {
                    double chance = chances[corner] * ((paths[corner] >>> 1) - 1);
                    addChance(corner, AFTER_TWO, chance * onward[top]);
                    topAfterTwo += chance * onward[corner];
                }
                paths[corner] = 0;
                chances[corner] = 0;
            }
            addChance(top, AFTER_TWO, topAfterTwo);
        }

        private boolean closesCycle(int corner) {
            return paths[corner] >>> 1 > 1;
        }

        private void addChance(int node, int sum, double chance) {
            if (chance > 0) {
                sums.addAndGet(SUMS * node + sum, Math.round(chance * UNIT));
            }
        }
    }
}
