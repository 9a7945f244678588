package dev.kith.benchmarks.quality;

import dev.kith.benchmarks.setup.Dataset;
import java.util.List;

/** The least micro-F1 that one of Kith's embeddings, with this config in Cypher, must reach on a graph. */
record QualityRow(Dataset dataset, String method, String config, double target) {
    /** A new row is one entry. */
    static final List<QualityRow> ALL = List.of(
            community(Dataset.BLOGCATALOG, 0.405),
            new QualityRow(Dataset.BLOGCATALOG, "`node2vec`", "{method: 'node2vec'}", 0.37),
            community(Dataset.CORA, 0.815),
            community(Dataset.PPI, 0.22),
            role(Dataset.AIRPORTS_BRAZIL, 0.77),
            role(Dataset.AIRPORTS_USA, 0.655));

    private static QualityRow community(Dataset dataset, double target) {
        return new QualityRow(dataset, "default community", "{}", target);
    }

    private static QualityRow role(Dataset dataset, double target) {
        return new QualityRow(dataset, "default role", "{kind: 'role'}", target);
    }
}
