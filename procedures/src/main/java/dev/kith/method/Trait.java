package dev.kith.method;

/** What a method promises or needs. Help shows these, and the tests of every method follow them. */
public enum Trait {
    /** Relationship weights affect the result. */
    WEIGHTS,
    /** Direction affects the result; other methods treat a directed graph as undirected. */
    DIRECTION,
    /** Renumbering the nodes only renumbers the result, and automorphic nodes get equal values. */
    ORDER_INDEPENDENT,
    /** What it learns from a graph goes through {@link Input#model}, and so applies to other graphs. */
    TRANSFERS,
    /** Its roles say which nodes of this graph a node links to, so a community can be one. */
    POSITIONAL,
    /** Part of each vector is the node's own features, so it shows communities only where features do too. */
    KEEPS_FEATURES,
    /** Nodes are near if walks of one length from them end alike, so the two sides of a bipartite graph never are. */
    SEPARATES_SIDES,
    /** It runs other embeddings as a {@link Recipe}, and leaves it to them to say what they ignore. */
    DELEGATES,
    /** It reads no relationship, so their weights and direction are nothing to warn of. */
    READS_NO_RELATIONSHIPS,
    /** A node gets a share of each group beside its main one. */
    SOFT,
    /** It cannot run without {@link CommonKeys#FEATURE_PROPERTIES}. */
    NEEDS_FEATURES,
    /** It cannot run without a time on each relationship. */
    NEEDS_TIMES,
    /** It cannot be trained without {@link CommonKeys#LABEL_PROPERTY}. */
    NEEDS_CLASSES
}
