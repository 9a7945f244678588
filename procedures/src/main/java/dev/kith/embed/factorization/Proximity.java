package dev.kith.embed.factorization;

/** HOPE's measures of how near one node is to another. */
enum Proximity {
    /** βA + (βA)² + … */
    KATZ,
    /** (1 − α)·(I + αP + (αP)² + …) */
    ROOTED_PAGERANK,
    /** A² */
    COMMON_NEIGHBORS,
    /** A·W·A, where W holds the inverse degrees; unlike the usual index, without a logarithm. */
    ADAMIC_ADAR
}
