package dev.kith.analysis.evaluation;

import dev.kith.graph.EdgeList;
import java.util.Arrays;
import java.util.List;

/** The things whose outcome is predicted, and what a model sees of each. */
public sealed interface Items {
    int count();

    String plural();

    /** The nodes whose vectors describe some items: one list of them for a node, two for a relationship. */
    List<int[]> nodesOf(int[] items);

    /** A node is its vector. */
    record Nodes(int count) implements Items {
        @Override
        public String plural() {
            return "nodes";
        }

        @Override
        public List<int[]> nodesOf(int[] items) {
            return List.of(items);
        }
    }

    /** A relationship is the vectors of its source and its target, and their product, which tells what they share. */
    record Links(EdgeList ends) implements Items {
        @Override
        public int count() {
            return ends.size();
        }

        @Override
        public String plural() {
            return "relationships";
        }

        @Override
        public List<int[]> nodesOf(int[] items) {
            return List.of(
                    Arrays.stream(items).map(ends::source).toArray(),
                    Arrays.stream(items).map(ends::target).toArray());
        }
    }
}
