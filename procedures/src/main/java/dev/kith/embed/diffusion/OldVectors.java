package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The vectors that some nodes already have, and what a fixed sample of them shows of their space. A zero vector, which
 * other tools give to a node that they cannot place, says nothing and counts as none.
 */
public final class OldVectors {
    private static final int SAMPLE = 4096;
    private static final int MAX_WALK = 16;

    /** Linked nodes must be this alike, and this many times as alike as nodes that only have like structure. */
    private static final double MIN_LIKENESS = 0.05;

    private static final double MIN_RATIO = 4;

    /** The squared distance of a vector from its recomputed self, as a share of that between two nodes. */
    private static final double MAX_DRIFT = 0.2;

    private final float[] @Nullable [] rows;
    private final int[] nodes;
    private final int[] sample;
    private final Job job;

    /** {@code rows} is null where a node has no vector. */
    public OldVectors(float[] @Nullable [] rows, Job job) {
        this.rows = rows;
        this.job = job;
        nodes = IntStream.range(0, rows.length)
                .peek(node -> job.check())
                .filter(this::has)
                .toArray();
        if (nodes.length == 0) {
            throw new KithException("The stored vectors are all zero, so there is no space to place new nodes in."
                    + " Embed all nodes, without onlyMissing.");
        }
        sample = Seeds.random(0, 0)
                .ints(SAMPLE, 0, nodes.length)
                .map(i -> nodes[i])
                .toArray();
    }

    public static long bytes(long nodes) {
        return 32 * nodes + 128L * SAMPLE;
    }

    /**
     * Whether a node's vector follows from where it lies rather than from the structure around it, so that neighbours
     * predict it. Linked nodes also have like roles in many graphs; hence the comparison with nodes of like structure.
     */
    public boolean holdCommunities(Graph graph) {
        job.phase("checking the stored vectors");
        double linked = likenessOfLinked(graph);
        return linked > MIN_LIKENESS && linked > MIN_RATIO * likenessOfLookalikes(graph);
    }

    /** Whether most old nodes have nearly the same vectors in {@code fresh}. Those beside new nodes are bound to move. */
    public boolean shareSpaceWith(IntFunction<float @Nullable []> fresh) {
        double[] moves = Arrays.stream(sample)
                .mapToDouble(node -> {
                    float[] again = fresh.apply(node);
                    return again == null ? Double.POSITIVE_INFINITY : Vectors.squaredDistance(row(node), again);
                })
                .toArray();
        // Where most vectors are near zero, a change of scale leaves the median as it is; the long ones show it.
        double longest = Arrays.stream(sample)
                .mapToDouble(node -> Vectors.length(row(node)))
                .max()
                .orElseThrow();
        double movedIfLong = median(IntStream.range(0, SAMPLE)
                .filter(i -> Vectors.length(row(sample[i])) >= longest / 4)
                .mapToDouble(i -> moves[i] / Math.pow(Vectors.length(row(sample[i])), 2)));
        double moved = median(Arrays.stream(moves));
        double apart = IntStream.range(1, SAMPLE)
                .mapToDouble(i -> Vectors.squaredDistance(row(sample[i - 1]), row(sample[i])))
                .average()
                .orElseThrow();
        return !(movedIfLong > MAX_DRIFT) && moved <= MAX_DRIFT * apart + 1e-10 * Math.pow(medianLength(), 2);
    }

    int[] nodes() {
        return nodes;
    }

    float[] row(int node) {
        return Objects.requireNonNull(rows[node]);
    }

    int width() {
        return row(nodes[0]).length;
    }

    double medianLength() {
        return median(Arrays.stream(sample).mapToDouble(node -> Vectors.length(row(node))));
    }

    private double likenessOfLinked(Graph graph) {
        SplittableRandom random = Seeds.random(0, 1);
        return likeness(node -> walkToAnother(graph, node, random));
    }

    private double likenessOfLookalikes(Graph graph) {
        Lookalikes lookalikes = new Lookalikes(graph, sample, job);
        SplittableRandom random = Seeds.random(0, 2);
        return Math.max(likeness(node -> lookalikes.ofLikeDegree(node, random)), likeness(lookalikes::farAway));
    }

    /** 1 if each node's vector points the way of its partner's, and 0 if no more so than any two. */
    private double likeness(IntUnaryOperator partnerOf) {
        double ofPartners = 0;
        double ofAny = 0;
        for (int i = 0; i < SAMPLE; i++) {
            job.check();
            int node = sample[i];
            int partner = partnerOf.applyAsInt(node);
            int other = sample[(i + 1) % SAMPLE];
            if (partner != node && other != node) {
                ofPartners += cosineDistance(row(node), row(partner));
                ofAny += cosineDistance(row(node), row(other));
            }
        }
        return ofAny > 0 ? 1 - ofPartners / ofAny : 0;
    }

    /** The first other old node on a random walk, which passes nodes without vectors; else the start. */
    private int walkToAnother(Graph graph, int start, SplittableRandom random) {
        int node = start;
        for (int step = 0; step < MAX_WALK && graph.degree(node) > 0; step++) {
            node = graph.targets()[graph.offsets()[node] + random.nextInt(graph.degree(node))];
            if (node != start && has(node)) {
                return node;
            }
        }
        return start;
    }

    private boolean has(int node) {
        return rows[node] != null && !Vectors.isZero(rows[node]);
    }

    private static double cosineDistance(float[] a, float[] b) {
        float[] unitA = a.clone();
        float[] unitB = b.clone();
        Vectors.normalize(unitA);
        Vectors.normalize(unitB);
        return Vectors.squaredDistance(unitA, unitB) / 2;
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }
}
