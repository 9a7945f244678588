package dev.kith.benchmarks.quality;

import static dev.kith.benchmarks.setup.Dataset.BLOGCATALOG;
import static dev.kith.benchmarks.setup.Dataset.CORA;
import static dev.kith.benchmarks.setup.Dataset.DBLP;
import static dev.kith.benchmarks.setup.Dataset.PPI;

import dev.kith.benchmarks.setup.Dataset;
import java.util.List;
import java.util.Locale;

/**
 * A community embedder against a published figure or a target of Kith's own.
 *
 * @param keys Cypher for the keys beside the method
 * @param scored a condition on {@code node}
 */
record CommunityRow(
        Dataset dataset, String method, String keys, String scored, double trainingShare, double target, String basis) {
    private static final double ALLOWED_SHORTFALL = 0.015;
    private static final String WORDS = ", featureProperties: 'words'";

    /** As in CogDL's HOPE. Kith's default keeps the paper's dot products. */
    private static final String NORMALIZED = ", normalize: true";

    /** The figures at 90% training are CogDL's; DeepWalk's is from its README. */
    static final List<CommunityRow> ALL = List.of(
            published(BLOGCATALOG, "netMF", 0.425),
            published(BLOGCATALOG, "spectral", 0.414),
            published(BLOGCATALOG, "proNE", 0.411),
            published(BLOGCATALOG, "line", 0.381),
            published(BLOGCATALOG, "hope", NORMALIZED, 0.9, 0.340),
            published(BLOGCATALOG, "graRep", 0.335),
            published(BLOGCATALOG, "deepWalk", ", walksPerNode: 80, walkLength: 40", 0.5, 0.415),
            published(PPI, "proNE", 0.246),
            published(PPI, "netMF", 0.237),
            published(PPI, "spectral", 0.225),
            published(PPI, "line", 0.218),
            published(PPI, "hope", NORMALIZED, 0.9, 0.214),
            published(PPI, "graRep", 0.206),
            own(CORA, "sgc", WORDS, "true", 0.82),
            own(CORA, "tadw", WORDS, "true", 0.82),
            own(CORA, "graphSage", WORDS, "true", 0.77),
            own(CORA, "gcn", WORDS + ", labelProperty: 'seen'", "node.seen IS NULL", 0.82),
            own(DBLP, "metapath2vec", ", targetLabels: 'Author'", "true", 0.92));

    private static CommunityRow published(Dataset dataset, String method, double figure) {
        return published(dataset, method, "", 0.9, figure);
    }

    private static CommunityRow published(Dataset dataset, String method, String keys, double share, double figure) {
        String basis = String.format(Locale.ROOT, "published %.3f", figure);
        return new CommunityRow(dataset, method, keys, "true", share, figure - ALLOWED_SHORTFALL, basis);
    }

    private static CommunityRow own(Dataset dataset, String method, String keys, String scored, double target) {
        return new CommunityRow(dataset, method, keys, scored, 0.5, target, "target " + target);
    }

    String config() {
        return "{method: '" + method + "'" + keys + "}";
    }
}
