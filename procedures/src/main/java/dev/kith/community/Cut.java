package dev.kith.community;

import dev.kith.graph.Graph;
import dev.kith.graph.WeightUnit;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * How a set of nodes is set off from the rest of an undirected graph. As in {@link Modularity}, a self-loop counts
 * twice in a volume.
 *
 * @param weight that of the edges with one end in the set
 * @param volume the sum of the set's weighted degrees
 * @param otherVolume that of all other nodes
 */
public record Cut(double weight, double volume, double otherVolume) {
    /** Counting the set's {@code arcs} tells exactly whether any are left, which subtracting weights cannot. */
    static Cut of(Graph graph, double weight, double volume, long arcs) {
        double atLeast = Math.max(weight, Double.MIN_NORMAL);
        return new Cut(weight, volume, arcs == graph.arcCount() ? 0 : Math.max(graph.volume() - volume, atLeast));
    }

    /** Converts a cut that was measured in a graph's {@code unit}. */
    Cut toCallerUnit(WeightUnit unit) {
        return new Cut(unit.toWeight(weight), unit.toWeight(volume), unit.toWeight(otherVolume));
    }

    public static long bytes(Size size) {
        return size.undirectedCopyBytes() + 84 * size.nodes();
    }

    /** The cut of each group. A node with a negative group lies outside all of them. Time O(m). */
    public static List<Cut> ofGroups(Graph undirected, int[] groupOf, int groupCount, Job job) {
        double[] degrees = Modularity.degrees(undirected, job);
        double[] leaving = new double[groupOf.length];
        undirected.forEachNode(job, 2, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int arc = undirected.offsets()[node]; arc < undirected.offsets()[node + 1]; arc++) {
                    if (groupOf[undirected.targets()[arc]] != groupOf[node]) {
                        leaving[node] += undirected.weight(arc);
                    }
                }
            }
        });
        double[] weights = new double[groupCount];
        double[] volumes = new double[groupCount];
        int[] arcs = new int[groupCount];
        for (int node = 0; node < groupOf.length; node++) {
            if (groupOf[node] >= 0) {
                weights[groupOf[node]] += leaving[node];
                volumes[groupOf[node]] += degrees[node];
                arcs[groupOf[node]] += undirected.degree(node);
            }
        }
        return IntStream.range(0, groupCount)
                .mapToObj(group -> of(undirected, weights[group], volumes[group], arcs[group])
                        .toCallerUnit(undirected.weightUnit()))
                .toList();
    }

    /** Shi and Malik's (2000) sum of {@link #escape} over the sets that have one. */
    public static double normalized(List<Cut> cuts) {
        return cuts.stream().flatMapToDouble(cut -> cut.escape().stream()).sum();
    }

    /** Nothing if either side has no volume. */
    public OptionalDouble conductance() {
        return share(Math.min(volume, otherVolume));
    }

    /** The chance that a walk, started in the set in proportion to degree, leaves at its first step. */
    public OptionalDouble escape() {
        return share(volume);
    }

    private OptionalDouble share(double whole) {
        return whole == 0 ? OptionalDouble.empty() : OptionalDouble.of(Math.min(1, weight / whole));
    }
}
