package dev.kith.analysis.anomaly;

import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;

/**
 * The evidence of one kind, added up as the root of its squares. Each piece and their sum is scaled down until no more
 * nodes lie far out than in a normal distribution, so that one with a heavy tail cannot crowd out the others.
 */
final class Scores {
    /** The share of nodes that may lie far out. It has to exceed that of the anomalies. */
    private static final double TAIL = 0.05;

    /** A lower score is not worth explaining. */
    private static final double NOTABLE = 1;

    private static final int MAX_MENTIONED = 3;

    private record Piece(Evidence evidence, float[] oddness) {}

    private final List<Piece> pieces;
    private final float[] totals;
    private final IntFunction<String> peersOf;

    /** @param peersOf what a node is compared with, such as "a node with 3 neighbours" */
    Scores(List<Evidence> evidence, int[] degrees, IntFunction<String> peersOf, Job job) {
        this.peersOf = peersOf;
        pieces = evidence.stream()
                .map(each -> new Piece(each, calibrated(each::oddness, degrees, job)))
                .toList();
        totals = calibrated(this::rootOfSquares, degrees, job);
    }

    float of(int node) {
        return totals[node];
    }

    String reason(int node) {
        String subject = peersOf.apply(node);
        List<Piece> strongest = pieces.stream()
                .sorted(Comparator.comparingDouble(piece -> -piece.oddness[node]))
                .toList();
        if (totals[node] < NOTABLE) {
            return "Nothing stands out for " + subject + ".";
        }
        double least = strongest.get(0).oddness[node] / 2;
        String figures = strongest.stream()
                .filter(piece -> piece.oddness[node] >= least)
                .limit(MAX_MENTIONED)
                .map(piece -> piece.evidence.describe(node))
                .collect(Collectors.joining("; "));
        return strongest.get(0).evidence.headline() + ", for " + subject + ": " + figures + ".";
    }

    private double rootOfSquares(int node) {
        double sum = 0;
        for (Piece piece : pieces) {
            sum += (double) piece.oddness[node] * piece.oddness[node];
        }
        return Math.sqrt(sum);
    }

    private static float[] calibrated(IntToDoubleFunction oddness, int[] degrees, Job job) {
        float[] values = new float[degrees.length];
        job.forEach(values.length, 64, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                values[node] = (float) oddness.applyAsDouble(node);
            }
        });
        double excess = Quantiles.of(values, node -> degrees[node] > 0, 1 - TAIL) / Peers.normalDeviate(TAIL);
        Vectors.scale(values, (float) (1 / Math.max(1, excess)));
        return values;
    }
}
