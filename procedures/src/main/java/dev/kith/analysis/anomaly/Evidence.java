package dev.kith.analysis.anomaly;

/** One way in which nodes can be odd. */
interface Evidence {
    /** In standard deviations, from 0 up. */
    double oddness(int node);

    /** A few words for a node that is odd mainly in this way. */
    String headline();

    /** The node's figure against the usual one. */
    String describe(int node);
}
