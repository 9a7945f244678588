package dev.kith.role.equivalence;

import dev.kith.graph.Groups;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Nodes in cells that can be split, and merged again in reverse order. Of the two parts of a split the smaller gets the
 * next number, so a node changes its number at most log n times.
 */
final class Partition {
    static final int BYTES_PER_NODE = 24;

    private final int[] cellOf;
    private final int[] nodes;
    private final int[] positions;
    private final int[] starts;
    private final int[] sizes;
    private final int[] parents;
    private int count = 1;

    /** All nodes in one cell. */
    Partition(int nodeCount) {
        cellOf = new int[nodeCount];
        nodes = IntStream.range(0, nodeCount).toArray();
        positions = nodes.clone();
        starts = new int[nodeCount];
        sizes = new int[nodeCount];
        parents = new int[nodeCount];
        sizes[0] = nodeCount;
    }

    Partition(Partition other) {
        cellOf = other.cellOf.clone();
        nodes = other.nodes.clone();
        positions = other.positions.clone();
        starts = other.starts.clone();
        sizes = other.sizes.clone();
        parents = other.parents.clone();
        count = other.count;
    }

    int count() {
        return count;
    }

    /** The cell of each node. Not to be written to. */
    int[] cells() {
        return cellOf;
    }

    int cellOf(int node) {
        return cellOf[node];
    }

    int size(int cell) {
        return sizes[cell];
    }

    int parent(int cell) {
        return parents[cell];
    }

    int member(int cell, int i) {
        return nodes[starts[cell] + i];
    }

    int[] members(int cell) {
        return Arrays.copyOfRange(nodes, starts[cell], starts[cell] + sizes[cell]);
    }

    boolean isAlone(int node) {
        return sizes[cellOf[node]] == 1;
    }

    void splitEach(Groups groups) {
        splitEach(groups, node -> node);
    }

    /** Gives each group, whose nodes must lie in one cell, a cell of its own. */
    void splitEach(Groups groups, IntUnaryOperator nodeOf) {
        for (int group = 0; group < groups.count(); group++) {
            int cell = -1;
            for (int i = 0; i < groups.size(group); i++) {
                int node = nodeOf.applyAsInt(groups.members()[groups.offsets()[group] + i]);
                cell = cellOf[node];
                move(node, starts[cell] + i);
            }
            if (cell >= 0) {
                cut(cell, groups.size(group));
            }
        }
    }

    void isolate(int node) {
        move(node, starts[cellOf[node]]);
        cut(cellOf[node], 1);
    }

    /** Undoes the splits since there were this many cells. */
    void revertTo(int cellCount) {
        while (count > cellCount) {
            int cell = --count;
            int parent = parents[cell];
            rename(cell, parent);
            starts[parent] = Math.min(starts[parent], starts[cell]);
            sizes[parent] += sizes[cell];
        }
    }

    private void move(int node, int position) {
        positions[nodes[position]] = positions[node];
        IntArrays.swap(nodes, position, positions[node]);
        positions[node] = position;
    }

    /** Parts the first {@code head} members of a cell from the others. */
    private void cut(int cell, int head) {
        int tail = sizes[cell] - head;
        if (tail == 0) {
            return;
        }
        int fresh = count++;
        parents[fresh] = cell;
        sizes[fresh] = Math.min(head, tail);
        sizes[cell] = Math.max(head, tail);
        starts[fresh] = starts[cell] + (head <= tail ? 0 : head);
        starts[cell] += head <= tail ? head : 0;
        rename(fresh, fresh);
    }

    private void rename(int cell, int name) {
        for (int i = 0; i < sizes[cell]; i++) {
            cellOf[member(cell, i)] = name;
        }
    }
}
