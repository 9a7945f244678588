package dev.kith.analysis.alignment;

import dev.kith.linalg.Ranking;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import java.util.function.IntPredicate;

/**
 * Sparse RefiNA (Heimann, Chen, Vahedian, Koutra, SDM 2021): a pair gains weight if the neighbours of its nodes are
 * paired too. A round sets M ← (M + token) ∘ fit(A₁·M·A₂), keeps {@link #WIDTH} weights in each row, and scales them so
 * that no row or column sums to more than 1. It takes O(m·hubDegree) at worst.
 *
 * <p>Departures: A₁·M·A₂ becomes a Jaccard similarity, as a few weights a row are too few for scaling alone to hold hubs
 * back; it is raised to a power, which saves rounds; and hubs propose only some of their neighbours
 * ({@link Witnesses#propose}), though every pair is judged by all.
 */
final class RefiNA {
    /** The weights kept for each source. */
    static final int WIDTH = 8;

    /** The weight with which a new candidate enters, beside up to 1 more for an old one. */
    private static final float TOKEN = 0.3f;

    private static final float POWER = 4;

    /** A source whose candidates fit this well asks for no new ones. */
    private static final float SETTLED = 0.7f;

    /** Lets one of several equally good alignments win, rather than a blend of them. */
    private static final float JITTER = 0.01f;

    /** Two rounds in a row that change the weighted fit by a smaller share are the last. */
    private static final double TOLERANCE = 1e-3;

    private static final int MAX_COMPLETIONS = 8;

    private final Side a;
    private final Side b;
    private final int hubDegree;
    private final Job job;
    private final PerWorker<Witnesses> scratch;

    RefiNA(Side a, Side b, int hubDegree, Job job) {
        this.a = a;
        this.b = b;
        this.hubDegree = hubDegree;
        this.job = job;
        scratch = new PerWorker<>(job, () -> new Witnesses(a, b, job));
    }

    /** With the first weights. The sort of all weights, in a list that grows by half, is the peak. */
    static long bytes(long sources, long targets, int threads) {
        return 5 * Ranking.bytes(sources, WIDTH) + 8 * targets + threads * Witnesses.bytes(targets);
    }

    /** Adds pairs to {@code matching} until one graph has no node left. Those that it holds already are trusted. */
    void complete(Matching matching, Ranking first, int maxRounds) {
        Ranking weights = first;
        balance(weights);
        float[] fits = new float[a.count()];
        double before = 0;
        int calmRounds = 0;
        for (int round = 0; round < maxRounds && calmRounds < 2; round++) {
            job.phase("refining pairs", round, maxRounds);
            weights = reweigh(weights, matching, round, fits);
            balance(weights);
            double total = 0;
            for (float fit : fits) {
                total += fit;
            }
            calmRounds = Math.abs(total - before) <= TOLERANCE * total ? calmRounds + 1 : 0;
            before = total;
        }
        // Sources that lost all their candidates to others get new ones among the targets that are still free.
        for (int round = 0; matching.addGreedily(weights, job) && round < MAX_COMPLETIONS; round++) {
            job.phase("matching the rest", round, MAX_COMPLETIONS);
            weights = reweigh(matching.asWeights(), matching, round, fits);
        }
        matching.addTheRest();
    }

    /** Each source's match and, unless it is fixed, the targets that would score best in its place. */
    Ranking score(Matching matching, int count, IntPredicate isFixed) {
        job.phase("scoring pairs");
        Ranking weights = matching.asWeights();
        Ranking scored = new Ranking(a.count(), count);
        a.graph().forEachNode(job, count == 1 ? 4 : hubDegree + count, (worker, from, to) -> {
            Witnesses witnesses = scratch.get(worker);
            Ranking shortlist = new Ranking(1, count + WIDTH);
            for (int source = from; source < to; source++) {
                witnesses.call(source, weights);
                int match = matching.targetOf(source);
                if (matching.hasSource(source)) {
                    scored.offer(source, match, witnesses.score(match));
                }
                if (!isFixed.test(source)) {
                    int pivot = matching.hasSource(source) ? match : likeRanked(source);
                    witnesses.propose(
                            hubDegree, pivot, target -> target != match, Seeds.mix(job.seed(), source), shortlist);
                    for (int rank = 0; rank < shortlist.size(0); rank++) {
                        scored.offer(source, shortlist.id(0, rank), witnesses.score(shortlist.id(0, rank)));
                    }
                }
            }
        });
        return scored;
    }

    /** One update of M. Sets {@code fits} to how well each source's old weights fit. */
    private Ranking reweigh(Ranking weights, Matching trusted, int round, float[] fits) {
        Ranking next = new Ranking(a.count(), WIDTH);
        a.graph().forEachNode(job, hubDegree, (worker, from, to) -> {
            Witnesses witnesses = scratch.get(worker);
            Ranking shortlist = new Ranking(1, WIDTH);
            for (int node = from; node < to; node++) {
                int source = node;
                if (trusted.hasSource(source)) {
                    next.offer(source, trusted.targetOf(source), 1);
                    continue;
                }
                long draw = Seeds.mix(Seeds.mix(job.seed(), round), source);
                witnesses.call(source, weights);
                fits[source] = 0;
                for (int rank = 0; rank < weights.size(source); rank++) {
                    int target = weights.id(source, rank);
                    float fit = witnesses.fit(target);
                    fits[source] += weights.value(source, rank) * fit;
                    next.offer(source, target, updated(weights.value(source, rank), fit, source, target));
                }
                if (fits[source] > SETTLED) {
                    continue;
                }
                int pivot = round % 2 == 0 ? likeRanked(source) : Math.floorMod(draw >> 32, b.count());
                witnesses.propose(
                        hubDegree,
                        pivot,
                        target -> !trusted.hasTarget(target) && !weights.contains(source, target),
                        draw,
                        shortlist);
                for (int rank = 0; rank < shortlist.size(0); rank++) {
                    int target = shortlist.id(0, rank);
                    next.offer(source, target, updated(0, witnesses.fit(target), source, target));
                }
            }
        });
        return next;
    }

    /** The target that stands where the source does, in the order of degrees. */
    private int likeRanked(int source) {
        return (int) ((long) source * b.count() / a.count());
    }

    private float updated(float weight, float fit, int source, int target) {
        float chance = (Seeds.mix(job.seed() + source, target) >>> 40) * 0x1p-24f;
        return Math.max(Float.MIN_NORMAL, (weight + TOKEN) * (float) Math.pow(fit, POWER) * (1 + JITTER * chance));
    }

    /**
     * Divides each weight by the larger of its row's and its column's sum. Unlike Sinkhorn's scaling, this leaves a node
     * that has no counterpart free to stay light, and so suits graphs of different sizes.
     */
    private void balance(Ranking weights) {
        double[] rows = new double[a.count()];
        double[] columns = new double[b.count()];
        for (int source = 0; source < rows.length; source++) {
            job.checkEvery(source);
            for (int rank = 0; rank < weights.size(source); rank++) {
                rows[source] += weights.value(source, rank);
                columns[weights.id(source, rank)] += weights.value(source, rank);
            }
        }
        job.forEach(rows.length, 4L * WIDTH, (worker, from, to) -> {
            for (int source = from; source < to; source++) {
                for (int rank = 0; rank < weights.size(source); rank++) {
                    double sum = Math.max(rows[source], columns[weights.id(source, rank)]);
                    weights.revalue(source, rank, (float) (weights.value(source, rank) / sum));
                }
            }
        });
    }
}
