package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense.RowConsumer;
import dev.kith.linalg.Lookahead;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import java.util.Arrays;

/** A matrix with several values in each long. Averaging over neighbours is bound by memory traffic, which that cuts. */
abstract class WordRows {
    private static final int WORDS_PER_LINE = 8;

    /** A large array starts at a cache line, so this and its header make the rows do so too. */
    private static final int PADDING = 6;

    /** Rows share arrays, which spares a cache miss for each, but few enough that no array outgrows an int. */
    private static final int PAGE_BITS = 16;

    /** One thread's means of adding up rows. */
    interface Adder {
        /** Adds to {@code sum} the rows {@code ids[from]} onward, at most {@link Lookahead#ARCS}, times {@code factor}. */
        void add(int[] ids, int from, int count, float factor, float[] sum);
    }

    final int columns;
    final int words;
    private final long[][] pages;

    WordRows(int rows, int columns, int words, Job job) {
        this.columns = columns;
        this.words = words;
        pages = new long[(rows >> PAGE_BITS) + 1][];
        job.forEachPart(
                pages.length,
                (worker, page) ->
                        pages[page] = new long[PADDING + words * Math.min(1 << PAGE_BITS, rows - (page << PAGE_BITS))]);
    }

    abstract Adder newAdder();

    /** The array that holds a row. */
    final long[] page(int row) {
        return pages[row >> PAGE_BITS];
    }

    /** Where in its page a row starts. */
    final int start(int row) {
        return PADDING + (row & ((1 << PAGE_BITS) - 1)) * words;
    }

    /** Hands over the mean of each node's neighbours' rows, ignoring weights. */
    final void neighbourMeans(Graph graph, Job job, RowConsumer consumer) {
        int[] offsets = graph.offsets();
        int[] targets = graph.targets();
        PerWorker<Adder> adders = new PerWorker<>(job, this::newAdder);
        graph.forEachNode(job, 1 + columns / 8, (worker, from, to) -> {
            Adder adder = adders.get(worker);
            Lookahead ahead = new Lookahead(offsets[from], offsets[to], (first, end) -> touch(targets, first, end));
            float[] mean = new float[columns];
            for (int node = from; node < to; node++) {
                Arrays.fill(mean, 0);
                float share = 1f / Math.max(1, graph.degree(node));
                for (int arc = offsets[node], end = offsets[node + 1]; arc < end; ) {
                    int count = Math.min(Lookahead.ARCS, end - arc);
                    ahead.reach(arc + count);
                    adder.add(targets, arc, count, share, mean);
                    arc += count;
                }
                consumer.accept(node, mean);
            }
        });
    }

    private int touch(int[] ids, int from, int to) {
        long read = 0;
        if (words <= WORDS_PER_LINE) {
            for (int i = from; i < to; i++) {
                read += page(ids[i])[start(ids[i])];
            }
            return (int) read;
        }
        for (int first = 0; first < words; first += 4 * WORDS_PER_LINE) {
            int second = Math.min(words - 1, first + WORDS_PER_LINE);
            int third = Math.min(words - 1, second + WORDS_PER_LINE);
            int fourth = Math.min(words - 1, third + WORDS_PER_LINE);
            for (int i = from; i < to; i++) {
                long[] page = page(ids[i]);
                int at = start(ids[i]);
                read += page[at + first] + page[at + second] + page[at + third] + page[at + fourth];
            }
        }
        return (int) read;
    }
}
