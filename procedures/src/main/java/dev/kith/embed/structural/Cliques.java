package dev.kith.embed.structural;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Counts triangles per edge and 4-cliques per node or edge. The triangles of a lowest node form a small graph on its
 * upper neighbours, kept as bit rows; the triangles of that graph are its 4-cliques, and are counted 64 at a time.
 */
final class Cliques implements Triangles.Visitor {
    private final RankedGraph ranked;
    private final AtomicIntegerArray trianglesOnArc;
    private final Per per;
    private final AtomicLongArray fourCliques;
    private final Runnable checkCancelled;
    private long[] links = new long[0];
    /** For each upper neighbour, twice its 4-cliques with the lowest node. */
    private long[] twiceCliques = new long[0];

    private int current = -1;
    private int first;
    private int size;
    private int words;

    /** Adds to the two arrays, which all threads share. Only upward arcs get a count. */
    Cliques(
            RankedGraph ranked,
            AtomicIntegerArray trianglesOnArc,
            Per per,
            AtomicLongArray fourCliques,
            Runnable checkCancelled) {
        this.ranked = ranked;
        this.trianglesOnArc = trianglesOnArc;
        this.per = per;
        this.fourCliques = fourCliques;
        this.checkCancelled = checkCancelled;
    }

    @Override
    public void triangles(int low, int lowToMiddle, int[] lowToHigh, int[] middleToHigh, int count) {
        if (low != current) {
            begin(low);
        }
        int middle = lowToMiddle - first;
        for (int i = 0; i < count; i++) {
            int high = lowToHigh[i] - first;
            links[middle * words + (high >> 6)] |= 1L << high;
            links[high * words + (middle >> 6)] |= 1L << middle;
            trianglesOnArc.incrementAndGet(middleToHigh[i]);
        }
    }

    private void begin(int low) {
        current = low;
        first = ranked.upward()[low];
        size = ranked.graph().offsets()[low + 1] - first;
        words = (size + 63) >> 6;
        if (links.length < size * words) {
            links = new long[size * words];
        }
        if (twiceCliques.length < size) {
            twiceCliques = new long[size];
        }
        Arrays.fill(links, 0, size * words, 0);
        Arrays.fill(twiceCliques, 0, size, 0);
    }

    @Override
    public void finish(int low) {
        long total = 0;
        for (int i = 0; i < size; i++) {
            if (words > 8) {
                checkCancelled.run();
            }
            countAbove(i);
            int triangles = commonLinks(i, i);
            if (triangles > 0) {
                trianglesOnArc.addAndGet(first + i, triangles);
            }
            if (twiceCliques[i] > 0) {
                fourCliques.addAndGet(per == Per.ARC ? first + i : neighbour(i), twiceCliques[i] / 2);
            }
            total += twiceCliques[i] / 2;
        }
        if (per == Per.NODE) {
            fourCliques.addAndGet(low, total / 3);
        }
    }

    /** The 4-cliques on the links from one upper neighbour to later ones. */
    private void countAbove(int i) {
        int[] targets = ranked.graph().targets();
        int arc = per == Per.ARC ? ranked.upward()[neighbour(i)] : 0;
        for (int word = i >> 6; word < words; word++) {
            long later = word == i >> 6 ? -1L << i : -1L;
            for (long bits = links[i * words + word] & later; bits != 0; bits &= bits - 1) {
                int j = (word << 6) + Long.numberOfTrailingZeros(bits);
                int cliques = commonLinks(i, j);
                twiceCliques[i] += cliques;
                twiceCliques[j] += cliques;
                if (per == Per.ARC && cliques > 0) {
                    while (targets[arc] != neighbour(j)) {
                        arc++;
                    }
                    fourCliques.addAndGet(arc, cliques);
                }
            }
        }
    }

    private int neighbour(int i) {
        return ranked.graph().targets()[first + i];
    }

    private int commonLinks(int i, int j) {
        int count = 0;
        for (int word = 0; word < words; word++) {
            count += Long.bitCount(links[i * words + word] & links[j * words + word]);
        }
        return count;
    }
}
