package dev.kith.method;

import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.Objects;

/** The checks that every embedding passes before anyone sees it. */
final class EmbeddingAudit {
    private EmbeddingAudit() {}

    /** Refuses values that are not finite, turns a community method's zero rows into null, and notices collapse. */
    static Embedding check(Embedding embedding, Declaration method, Job job) {
        float[][] rows = embedding.rows();
        job.forEach(rows.length, embedding.dimension(), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double length = rows[node] == null ? 0 : Vectors.length(rows[node]);
                if (!Double.isFinite(length)) {
                    throw new KithException(
                            "%s overflowed, and nothing was stored. Lower its learning rate if it has one, or scale"
                                    + " down very large featureProperties.",
                            method.name());
                }
                // In a named column, 0 is a value like any other.
                if (length == 0
                        && method.kind() == Kind.COMMUNITY
                        && embedding.featureNames().isEmpty()) {
                    rows[node] = null;
                }
            }
        });
        float[] first = Arrays.stream(rows)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new KithException(
                        "%s could embed no node, most likely because paths in this graph are too short. Project it"
                                + " with orientation 'UNDIRECTED', or raise embeddingDimension.",
                        method.name()));
        double tolerance = 1e-10 * Vectors.length(first) * Vectors.length(first);
        if (rows.length > 1
                && Arrays.stream(rows)
                        .allMatch(row -> row == null || Vectors.squaredDistance(row, first) <= tolerance)) {
            job.warn("All vectors are equal, most likely because "
                    + (method.kind() == Kind.ROLE
                            ? "every node has the same structure around it."
                            : "the graph is one small, dense group or the dimension is too low."));
        }
        return embedding;
    }
}
