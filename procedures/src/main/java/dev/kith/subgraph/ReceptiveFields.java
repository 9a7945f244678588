package dev.kith.subgraph;

import dev.kith.graph.Graph;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.Arrays;

/**
 * Patchy-san's view of a subgraph as a table of fixed size: {@code count} of its nodes in the order of their rank, each
 * with the {@code size} nodes nearest to it. A field takes O(size³) at worst, whatever the degrees.
 */
record ReceptiveFields(RankedSubgraphs ranked, int count, int size) {
    /** For each subgraph in turn, {@code count} fields. Those that a small subgraph cannot fill are short or empty. */
    int[][] of(int[] subgraphs, Job job) {
        int[][] fields = new int[subgraphs.length * count][];
        job.forEach(fields.length, 16L * size * size, (worker, from, to) -> {
            for (int field = from; field < to; field++) {
                int subgraph = subgraphs[field / count];
                long place = field % count;
                int nodes = ranked.subgraphs().size(subgraph);
                fields[field] = place >= nodes
                        ? IntArrays.EMPTY_ARRAY
                        : around(ranked.subgraphs().from(subgraph) + (int) (place * Math.max(nodes, count) / count));
            }
        });
        return fields;
    }

    /** By distance, then by rank. */
    private int[] around(int root) {
        Graph graph = ranked.graph();
        IntArrayList field = IntArrayList.of(root);
        for (int layer = 0; layer < field.size() && field.size() < size; ) {
            IntSortedSet next = new IntAVLTreeSet();
            for (; layer < field.size(); layer++) {
                int node = field.getInt(layer);
                // Neighbours are listed by rank, so later ones cannot get a place.
                for (int i = 0; i < Math.min(size, graph.degree(node)); i++) {
                    next.add(graph.targets()[graph.offsets()[node] + i]);
                }
            }
            field.forEach(next::remove);
            field.addAll(next);
        }
        return Arrays.copyOf(field.elements(), Math.min(size, field.size()));
    }
}
