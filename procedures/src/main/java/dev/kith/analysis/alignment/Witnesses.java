package dev.kith.analysis.alignment;

import dev.kith.graph.Graph;
import dev.kith.graph.Tally;
import dev.kith.linalg.Ranking;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * What the neighbours of one source say of its counterpart: a row of A₁·M·A₂, where M holds the weights of pairs. The
 * witnesses are the counterparts of those neighbours, and a target is backed by the witnesses that it is adjacent to.
 * It is one thread's scratch.
 */
final class Witnesses {
    /** A pair of less weight is no witness. */
    private static final float LEAST_WEIGHT = 0.02f;

    /** Keeps a pair that no witness backs in the running, to be judged by its attributes and degrees. */
    private static final float BENEFIT_OF_DOUBT = 0.1f;

    /** About what a binary search costs, in steps of a scan. */
    private static final int SEARCH_STEPS = 16;

    private final Side a;
    private final Side b;
    private final Job job;
    private final Tally witnesses;
    private final Tally backed;
    private int source;

    Witnesses(Side a, Side b, Job job) {
        this.a = a;
        this.b = b;
        this.job = job;
        witnesses = new Tally(b.count());
        backed = new Tally(b.count());
    }

    static long bytes(long targets) {
        return 2 * Tally.bytes(targets);
    }

    /** Turns to another source. */
    void call(int source, Ranking weights) {
        this.source = source;
        witnesses.clear();
        Graph graph = a.graph();
        for (int arc = graph.offsets()[source]; arc < graph.offsets()[source + 1]; arc++) {
            int neighbour = graph.targets()[arc];
            for (int rank = 0;
                    rank < weights.size(neighbour) && weights.value(neighbour, rank) >= LEAST_WEIGHT;
                    rank++) {
                witnesses.add(weights.id(neighbour, rank), weights.value(neighbour, rank));
            }
        }
    }

    /** The Jaccard similarity of the witnesses and the target's neighbours, times the agreement of attributes. */
    float score(int target) {
        float shared = backing(target);
        return shared == 0 ? 0 : shared / union(target, shared) * agreement(target);
    }

    /** As {@link #score}, but never zero for lack of witnesses. */
    float fit(int target) {
        float shared = backing(target);
        return (shared + BENEFIT_OF_DOUBT) / (union(target, shared) + BENEFIT_OF_DOUBT) * agreement(target);
    }

    /**
     * Fills row 0 of {@code shortlist} with the eligible targets that seem best backed. A witness of weight w backs
     * only the {@code reach}·w of its neighbours whose numbers are nearest to {@code pivot}, so that the work is at most
     * {@code reach} for each neighbour of the source, and all hubs speak of the same targets.
     *
     * @param draw any number; it picks among equals
     */
    void propose(int reach, int pivot, IntPredicate eligible, long draw, Ranking shortlist) {
        int[] offsets = b.graph().offsets();
        int[] targets = b.graph().targets();
        backed.clear();
        for (int i = 0; i < witnesses.count(); i++) {
            job.checkEvery(i + 1L);
            int witness = witnesses.group(i);
            float weight = witnesses.weightOf(witness);
            int from = offsets[witness];
            int to = offsets[witness + 1];
            int allowed = (int) Math.ceil((double) reach * weight);
            if (to - from > allowed) {
                int found = Arrays.binarySearch(targets, from, to, pivot);
                from = Math.max(from, Math.min(to - allowed, (found < 0 ? ~found : found) - allowed / 2));
                to = from + allowed;
            }
            for (int arc = from; arc < to; arc++) {
                backed.add(targets[arc], weight);
            }
        }
        shortlist.clear(0);
        float bar = 0;
        int start = backed.count() == 0 ? 0 : Math.floorMod(draw, backed.count());
        for (int i = 0; i < backed.count(); i++) {
            int target = backed.group(i < start ? backed.count() - start + i : i - start);
            float shared = backed.weightOf(target);
            float union = union(target, shared);
            if (shared > bar * union && eligible.test(target)) {
                shortlist.offer(0, target, shared / union * agreement(target));
                bar = Math.max(0, shortlist.bar(0));
            }
        }
    }

    private float backing(int target) {
        Graph graph = b.graph();
        float sum = 0;
        if (graph.degree(target) / SEARCH_STEPS > witnesses.count()) {
            for (int i = 0; i < witnesses.count(); i++) {
                sum += graph.findArc(target, witnesses.group(i)) >= 0 ? witnesses.weightOf(witnesses.group(i)) : 0;
            }
        } else {
            for (int arc = graph.offsets()[target]; arc < graph.offsets()[target + 1]; arc++) {
                sum += witnesses.weightOf(graph.targets()[arc]);
            }
        }
        return sum;
    }

    private float union(int target, float shared) {
        return a.graph().degree(source) + b.graph().degree(target) - shared;
    }

    private float agreement(int target) {
        float[] own = a.attributes()[source];
        return own.length == 0 ? 1 : (float) Math.exp(-Math.sqrt(Vectors.squaredDistance(own, b.attributes()[target])));
    }
}
