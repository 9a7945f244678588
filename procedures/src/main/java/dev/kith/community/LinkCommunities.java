package dev.kith.community;

import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.graph.Tally;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * A partition of the edges, from the link community model of Ball, Karrer and Newman (Physical Review E 2011). There,
 * the edge uv belongs to community z in proportion to k_uz·k_vz / κ_z, where k_uz is u's weight in z and κ_z the total.
 * Time that of {@link Leiden}, plus O(m).
 *
 * <p>Departures: in place of iterating from a random start with a given number of communities, it takes one step from
 * Leiden's partition of the nodes, whose ids it keeps; only the communities of an edge's own ends compete for it; and
 * shares are rounded to hundredths, so that edges can hold the same row.
 */
public final class LinkCommunities implements Method<Assignment> {
    /** The longest row of memberships. A row as long as the number of communities would not be near-linear. */
    static final int MAX_WIDTH = 64;

    private static final int STEPS = 100;

    private final Leiden leiden = new Leiden();

    @Override
    public Declaration declaration() {
        return Declaration.of("leiden", Kind.COMMUNITY, "modularity")
                .describedAs("Gives each relationship the Leiden community of its ends, or shares it between their two."
                        + " Of more than 64 communities, the last membership stands for all but the 63 largest.")
                .citing("Ball, Karrer, Newman: Efficient and principled method for detecting communities in networks,"
                        + " Physical Review E 2011")
                .costing("O(sweeps·m)")
                .with(Trait.WEIGHTS, Trait.SOFT)
                .taking(leiden.declaration().parameters());
    }

    @Override
    public long bytes(Size size, Config config) {
        long distinctRows = Math.min(size.edges(), MAX_WIDTH * MAX_WIDTH * (STEPS + 1L) / 2);
        long sharing = size.undirectedCopyBytes()
                + Edges.bytes(size.nodes(), size.edges())
                + 16 * size.edges()
                + 32 * size.nodes()
                + size.threads() * Tally.bytes(size.nodes())
                + 4L * SharedRows.slots((int) Math.min(MAX_WIDTH, size.nodes()))
                + Bytes.matrix(distinctRows, MAX_WIDTH + 8);
        return Math.max(leiden.bytes(size, config), sharing);
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        Assignment ofNodes = leiden.run(input, config, job);
        job.phase("assigning relationships");
        Edges edges = Edges.of(input.graph(), job);
        int[] community = ofNodes.groups();
        Weights weights = new Weights(edges, ofNodes, job);

        int[] groups = new int[edges.count()];
        float[][] memberships = new float[edges.count()][];
        SharedRows rows = new SharedRows(Math.min(MAX_WIDTH, ofNodes.count()));
        double between = job.sum(groups.length, 32, (worker, from, to) -> {
            int count = 0;
            for (int edge = from; edge < to; edge++) {
                int ofLow = community[edges.low()[edge]];
                int ofHigh = community[edges.high()[edge]];
                double lowShare = ofLow == ofHigh ? 1 : weights.shareOfLow(edge);
                // From the side of the larger community, which has the lower id and wins a tie.
                int first = Math.min(ofLow, ofHigh);
                int second = Math.max(ofLow, ofHigh);
                int steps = (int) Math.round(STEPS * (first == ofLow ? lowShare : 1 - lowShare));
                groups[edge] = 2 * steps >= STEPS ? first : second;
                memberships[edge] = rows.of(first, second, steps);
                count += first == second ? 0 : 1;
            }
            return count;
        });
        return new Assignment(
                ofNodes.count(),
                groups,
                memberships,
                Map.of(
                        "modularity",
                        Modularity.of(edges.graph(), ofNodes, job),
                        "shareBetweenCommunities",
                        between / groups.length));
    }

    /** One row of memberships for all edges that are split alike. */
    private static final class SharedRows {
        private final int width;
        private final AtomicReferenceArray<float[]> known;

        SharedRows(int width) {
            this.width = width;
            known = new AtomicReferenceArray<>(slots(width));
        }

        static int slots(int width) {
            return width * width * (STEPS + 1);
        }

        float[] of(int firstCommunity, int secondCommunity, int steps) {
            int first = Math.min(firstCommunity, width - 1);
            int second = Math.min(secondCommunity, width - 1);
            int ofFirst = first == second ? STEPS : steps;
            int slot = (first * width + second) * (STEPS + 1) + ofFirst;
            if (known.get(slot) == null) {
                float[] row = new float[width];
                row[second] = (float) (STEPS - ofFirst) / STEPS;
                row[first] = (float) ofFirst / STEPS;
                known.compareAndSet(slot, null, row);
            }
            return known.get(slot);
        }
    }

    /** The weight from each node into its own community, and into that of each neighbour. */
    private static final class Weights {
        private final Edges edges;
        private final int[] community;
        private final double[] volumes;
        private final double[] intoOwn;
        private final float[] lowIntoOther;
        private final float[] highIntoOther;

        Weights(Edges edges, Assignment ofNodes, Job job) {
            this.edges = edges;
            community = ofNodes.groups();
            volumes = new double[ofNodes.count()];
            intoOwn = new double[community.length];
            lowIntoOther = new float[edges.count()];
            highIntoOther = new float[edges.count()];
            double[] strengths = edges.graph().strengths(job);
            for (int node = 0; node < community.length; node++) {
                volumes[community[node]] += strengths[node];
            }
            PerWorker<Tally> tallies = new PerWorker<>(job, () -> new Tally(volumes.length));
            edges.graph().forEachNode(job, 8, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    weigh(node, tallies.get(worker));
                }
            });
        }

        /** For an edge between two communities, the share of that of its lower end. */
        double shareOfLow(int edge) {
            int low = edges.low()[edge];
            int high = edges.high()[edge];
            double ofLow = intoOwn[low] * highIntoOther[edge] / volumes[community[low]];
            double ofHigh = intoOwn[high] * lowIntoOther[edge] / volumes[community[high]];
            return ofLow + ofHigh > 0 ? ofLow / (ofLow + ofHigh) : 0.5;
        }

        private void weigh(int node, Tally into) {
            Graph graph = edges.graph();
            int[] targets = graph.targets();
            int start = graph.offsets()[node];
            int end = graph.offsets()[node + 1];
            into.addArcs(targets, graph.weights(), start, end, Assignment.NONE, community);
            intoOwn[node] = into.weightOf(community[node]);
            for (int arc = start; arc < end; arc++) {
                if (targets[arc] != node) {
                    float[] side = node < targets[arc] ? lowIntoOther : highIntoOther;
                    side[edges.ofArc()[arc]] = into.weightOf(community[targets[arc]]);
                }
            }
            into.clear();
        }
    }
}
