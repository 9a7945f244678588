package dev.kith.benchmarks.setup;

/** A graph that shares a database with others, under a label of its own. */
public interface StoredGraph {
    String label();

    /** The entries of the projection map that reads it. */
    default String projection() {
        return "nodeLabels: '" + label() + "'";
    }
}
