package dev.kith.neo4j.config;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Advice on the names that GDS and other graph libraries use, which no edit distance leads from. */
public final class ForeignNames {
    private static final Map<String, String> KEYS = ignoreCase(Map.ofEntries(
            entry("resolution", "gamma"),
            entry("resolution_parameter", "gamma"),
            entry("seed", "randomSeed"),
            entry("random_state", "randomSeed"),
            entry("dimensions", "embeddingDimension"),
            entry("embeddingSize", "embeddingDimension"),
            entry("p", "returnFactor"),
            entry("q", "inOutFactor"),
            entry("numWalks", "walksPerNode"),
            entry("nodeProperty", "embeddingProperty"),
            entry("n_clusters", "k"),
            entry("algorithm", "method"),
            entry("workers", "concurrency"),
            entry("readConcurrency", "concurrency"),
            entry("writeConcurrency", "concurrency")));

    private static final Map<String, String> NEEDLESS_KEYS = ignoreCase(Map.of(
            "consecutiveIds", "groups are always numbered from 0 without gaps",
            "logProgress", "progress always shows in SHOW TRANSACTIONS",
            "jobId", "a call is identified by its transaction",
            "sudo", "the memory budget applies to every call"));

    private static final Map<String, String> METHODS = ignoreCase(Map.of(
            "louvain", "leiden",
            "modularityOptimization", "leiden",
            "lpa", "labelPropagation",
            "randomProjection", "fastRP",
            "laplacianEigenmaps", "spectral",
            "umap", "layout"));

    private ForeignNames() {}

    /** Kith's name for {@code key}, whether or not the call at hand accepts it. */
    static Optional<String> translateKey(String key) {
        return Optional.ofNullable(KEYS.get(key));
    }

    static Optional<String> explainNeedlessKey(String key) {
        return Optional.ofNullable(NEEDLESS_KEYS.get(key)).map("It is not needed, since %s. Leave it out."::formatted);
    }

    /** The method to use in place of {@code name}; the name itself if there is none. */
    public static String translateMethod(String name) {
        return METHODS.getOrDefault(name.strip(), name);
    }

    private static Map<String, String> ignoreCase(Map<String, String> map) {
        Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        copy.putAll(map);
        return copy;
    }
}
