package dev.kith.role.equivalence;

import dev.kith.graph.Groups;
import java.util.Arrays;

/** Disjoint sets of nodes that can be joined. A mark on a set passes to every set that it joins. */
final class Unions {
    private final int[] parents;
    private final boolean[] marked;

    Unions(Groups sets) {
        parents = Alike.numbers(sets);
        Arrays.setAll(parents, node -> sets.members()[sets.offsets()[parents[node]]]);
        marked = new boolean[parents.length];
    }

    int find(int node) {
        int root = node;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }

    void join(int a, int b) {
        int root = find(a);
        marked[root] |= marked[find(b)];
        parents[find(b)] = root;
    }

    void mark(int node) {
        marked[find(node)] = true;
    }

    boolean isMarked(int node) {
        return marked[find(node)];
    }
}
