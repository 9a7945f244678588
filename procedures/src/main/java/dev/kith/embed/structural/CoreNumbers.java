package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.linalg.Lookahead;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * For each node, the largest k whose k-core holds it. For k = 0, 1, 2 and so on, the nodes with k neighbours left are
 * peeled off in parallel waves. Time O(n + m), as a node is looked at for no more values of k than it has neighbours.
 */
public final class CoreNumbers {
    private final Graph graph;
    private final Job job;

    /** A node's neighbours that are not yet peeled, but no fewer than k; in the end, its core number. */
    private final AtomicIntegerArray remaining;

    private final Nodes peeled;

    /** A list that threads append to. Its order varies, and has no part in the result. */
    private record Nodes(int[] items, AtomicInteger size) {
        Nodes(int capacity) {
            this(new int[capacity], new AtomicInteger());
        }

        void addAll(IntArrayList more) {
            more.getElements(0, items, size.getAndAdd(more.size()), more.size());
        }
    }

    private CoreNumbers(Graph graph, Job job) {
        this.graph = graph;
        this.job = job;
        remaining = new AtomicIntegerArray(graph.nodeCount());
        peeled = new Nodes(graph.nodeCount());
    }

    public static int[] of(Graph simple, Job job) {
        return new CoreNumbers(simple, job).peel();
    }

    private int[] peel() {
        int count = graph.nodeCount();
        Nodes[] left = {new Nodes(count), new Nodes(count)};
        for (int node = 0; node < count; node++) {
            remaining.setPlain(node, graph.degree(node));
            left[0].items[node] = node;
        }
        left[0].size.set(count);
        for (int k = 0, done = 0; done < count; k++) {
            sift(left[k % 2], left[1 - k % 2], k);
            for (int end = peeled.size.get(); done < end; done = end, end = peeled.size.get()) {
                removeWave(done, end, k);
            }
        }
        int[] cores = peeled.items;
        Arrays.setAll(cores, remaining::getPlain);
        return cores;
    }

    /** Peels the nodes that have k neighbours left, and moves on those that have more. */
    private void sift(Nodes before, Nodes after, int k) {
        after.size.set(0);
        job.forEach(before.size.get(), 32, (worker, from, to) -> {
            IntArrayList weak = new IntArrayList();
            IntArrayList strong = new IntArrayList(to - from);
            for (int i = from; i < to; i++) {
                int neighbours = remaining.getPlain(before.items[i]);
                if (neighbours >= k) {
                    (neighbours == k ? weak : strong).add(before.items[i]);
                }
            }
            peeled.addAll(weak);
            after.addAll(strong);
        });
    }

    private void removeWave(int first, int end, int k) {
        int[] offsets = graph.offsets();
        int[] targets = graph.targets();
        job.forEach(end - first, 128L * (k + 1), (worker, from, to) -> {
            IntArrayList next = new IntArrayList();
            Lookahead ahead = new Lookahead(first + from, first + to, new RowStarts(offsets, targets, peeled.items));
            for (int i = first + from; i < first + to; i++) {
                ahead.reach(i + 1);
                int node = peeled.items[i];
                for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                    if (weaken(targets[arc], k)) {
                        next.add(targets[arc]);
                    }
                }
            }
            peeled.addAll(next);
        });
    }

    /** Tells whether this call brought the node down to k. */
    private boolean weaken(int node, int k) {
        for (int neighbours = remaining.get(node); neighbours > k; neighbours = remaining.get(node)) {
            if (remaining.compareAndSet(node, neighbours, neighbours - 1)) {
                return neighbours == k + 1;
            }
        }
        return false;
    }
}
