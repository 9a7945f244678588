package dev.kith.role;

import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/**
 * Betweenness in a simple graph (Brandes 2001): for each node, the pairs of others whose shortest paths it lies on. It
 * is exact where a search from every node is affordable, and otherwise an estimate from a random sample of sources
 * (Brandes, Pich 2007). Time O(sources·m).
 */
final class Betweenness {
    private static final int MIN_SOURCES = 16;
    private static final long ARC_VISITS = 1 << 25;

    /** Sums are kept as whole multiples of this, so that their order leaves no trace. */
    private static final double UNIT = 0x1p-26;

    /** A large grid has more shortest paths than a double can count. Past this many, a node passes on no more. */
    private static final double MAX_PATHS = 1e250;

    /** What following an arc from the frontier costs, relative to adding up over it from the other end. */
    private static final int PUSH_COST = 4;

    private final Graph graph;
    private final Job job;
    private final AtomicLongArray sums;
    private final PerWorker<Search> searches;
    private final SplittableRandom random;
    private final LongAdder arcsVisited = new LongAdder();

    /** The nodes that have a neighbour. The first {@link #sources} have been searched from. */
    private final int[] linked;

    private int sources;

    private Betweenness(Graph graph, Job job) {
        this.graph = graph;
        this.job = job;
        sums = new AtomicLongArray(graph.nodeCount());
        searches = new PerWorker<>(job, Search::new);
        random = Seeds.random(job.seed(), 0);
        linked = IntStream.range(0, graph.nodeCount())
                .filter(node -> graph.degree(node) > 0)
                .toArray();
    }

    static long bytes(Size size) {
        return (20 + 24L * size.threads()) * size.nodes();
    }

    /** With as many sources as the work allows. Searches in small components cost little, and many are needed. */
    static double[] of(Graph simple, Job job) {
        Betweenness total = new Betweenness(simple, job);
        double budget = Math.max(ARC_VISITS, (double) MIN_SOURCES * simple.arcCount());
        for (int wanted = MIN_SOURCES; total.searchUpTo(wanted); ) {
            // Growth is bounded, as the searches so far may all have missed a large component.
            wanted = (int) (total.sources * Math.min(4, budget / (double) total.arcsVisited.sum()));
        }
        return total.estimates();
    }

    /** An unbiased estimate from this many sources. */
    static double[] of(Graph simple, int sources, Job job) {
        Betweenness total = new Betweenness(simple, job);
        total.searchUpTo(sources);
        return total.estimates();
    }

    /** Tells whether there was anything to do. */
    private boolean searchUpTo(int wanted) {
        int first = sources;
        for (; sources < Math.min(wanted, linked.length); sources++) {
            IntArrays.swap(linked, sources, random.nextInt(sources, linked.length));
        }
        // Ranges of many searches where these have proved cheap.
        long workPerSearch = first == 0 ? graph.arcCount() : arcsVisited.sum() / first;
        job.forEach(sources - first, 16 * workPerSearch, (worker, from, to) -> {
            for (int i = first + from; i < first + to; i++) {
                searches.get(worker).from(linked[i]);
            }
        });
        return sources > first;
    }

    private double[] estimates() {
        // Each pair is seen from both of its ends.
        double scale = UNIT / 2 * linked.length / Math.max(1, sources);
        double[] estimates = new double[sums.length()];
        Arrays.setAll(estimates, node -> sums.getPlain(node) * scale);
        return estimates;
    }

    /**
     * A node's neighbours lie at most one level from it. So while the values of a level are held back until it is
     * complete, a plain sum over all neighbours finds just those of the level before, without a test on each arc.
     */
    private final class Search {
        private final int[] offsets = graph.offsets();
        private final int[] targets = graph.targets();
        private final int[] queue = new int[sums.length()];
        private final IntArrayList levelStarts = new IntArrayList();

        /** By node: on the way out the paths that it passes on, on the way back what each path to it carries. */
        private final double[] shown = new double[queue.length];

        /** By place in the queue: the shortest paths to the node. */
        private final double[] paths = new double[queue.length];

        private int reached;

        void from(int source) {
            countPaths(source);
            clear();
            gatherDependencies();
            clear();
        }

        private void countPaths(int source) {
            queue[0] = source;
            paths[0] = 1;
            reached = 1;
            levelStarts.clear();
            long arcs = 0;
            for (int start = 0, end = 1; start < end; start = end, end = reached) {
                levelStarts.add(start);
                long frontierArcs = 0;
                for (int i = start; i < end; i++) {
                    shown[queue[i]] = Math.min(MAX_PATHS, paths[i]);
                    frontierArcs += graph.degree(queue[i]);
                }
                arcs += frontierArcs;
                if (PUSH_COST * frontierArcs > graph.arcCount() - arcs + queue.length) {
                    pull();
                } else {
                    push(start, end);
                }
            }
            arcsVisited.add(arcs);
        }

        /** The next level, from the frontier. Its counts are negative until it is complete. */
        private void push(int start, int end) {
            for (int i = start; i < end; i++) {
                checkAt(i);
                double passed = shown[queue[i]];
                for (int arc = offsets[queue[i]], last = offsets[queue[i] + 1]; arc < last; arc++) {
                    int target = targets[arc];
                    if (shown[target] == 0) {
                        queue[reached++] = target;
                    }
                    if (shown[target] <= 0) {
                        shown[target] -= passed;
                    }
                }
            }
            for (int i = end; i < reached; i++) {
                paths[i] = -shown[queue[i]];
            }
        }

        /** The next level, from all nodes not yet reached (Beamer, Asanović, Patterson 2012). */
        private void pull() {
            for (int node = 0; node < queue.length; node++) {
                checkAt(node);
                double count = shown[node] == 0 ? sumAround(node) : 0;
                if (count > 0) {
                    queue[reached] = node;
                    paths[reached++] = count;
                }
            }
        }

        /** Farthest first; nothing depends on the last level. */
        private void gatherDependencies() {
            for (int level = levelStarts.size() - 1, end = reached; level > 0; level--) {
                int start = levelStarts.getInt(level);
                for (int i = start; i < end; i++) {
                    checkAt(i);
                    double dependency = end == reached ? 0 : Math.min(MAX_PATHS, paths[i]) * sumAround(queue[i]);
                    if (dependency > 0) {
                        sums.addAndGet(queue[i], Math.round(dependency / UNIT));
                    }
                    paths[i] = (1 + dependency) / paths[i];
                }
                for (int i = start; i < end; i++) {
                    shown[queue[i]] = paths[i];
                }
                end = start;
            }
        }

        private double sumAround(int node) {
            double sum = 0;
            for (int arc = offsets[node], last = offsets[node + 1]; arc < last; arc++) {
                sum += shown[targets[arc]];
            }
            return sum;
        }

        private void clear() {
            for (int i = 0; i < reached; i++) {
                shown[queue[i]] = 0;
            }
        }

        private void checkAt(int step) {
            if (step % 4096 == 4095) {
                job.check();
            }
        }
    }
}
