package dev.kith.role;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.linalg.Nmf;
import dev.kith.method.Assignment;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * NodeSense and NeighborSense (Henderson et al., KDD 2012): the non-negative least-squares fit of the nodes' measures,
 * and of the roles of their neighbours, by their memberships. It tells what a node wholly in one role would be like.
 * For hard roles that is the mean over the members. Time O(m + n·r) for r hard roles, and O(m + n·r²) for soft ones.
 *
 * @param nodeSense each measure as a multiple of its mean, which is the fit with a single role
 * @param neighbourShares for each of the roles that were asked for, the share of neighbours that have it
 */
record Sense(Map<Measure, Double> nodeSense, double[] neighbourShares) {
    /** The number of partial sums. It follows from the nodes alone, so that the order of additions does. */
    private static int slabs(long nodes) {
        return (int) Math.min(128, 1 + nodes / 2048);
    }

    static long bytes(long nodes, long roles) {
        return 12 * nodes + 8L * (slabs(nodes) + 2) * roles * (2 * roles + 16);
    }

    /** One for each of at most 127 {@code roles}, fitted on their members in {@code groups}. Means are over {@code ordinary}. */
    static List<Sense> of(
            Graph simple,
            Map<Measure, float[]> measures,
            Assignment assignment,
            Groups groups,
            int[] roles,
            int[] ordinary,
            Job job) {
        Int2IntOpenHashMap positions =
                new Int2IntOpenHashMap(roles, IntStream.range(0, roles.length).toArray());
        // One last column gathers the neighbours that have some other role, or none.
        positions.defaultReturnValue(roles.length);
        byte[] positionOf = new byte[simple.nodeCount()];
        job.forEach(positionOf.length, 16, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                positionOf[node] = (byte) positions.get(assignment.groups()[node]);
            }
        });
        float[][] values = measures.values().toArray(float[][]::new);
        int[] nodes = groups.members();

        Sums[] slabs = new Sums[slabs(nodes.length)];
        job.forEachPart(slabs.length, (worker, slab) -> {
            Sums sums = new Sums(roles.length, values.length + roles.length + 1);
            double[] weights = new double[roles.length];
            double[] observed = new double[sums.totals.numCols];
            for (long i = (long) nodes.length * slab / slabs.length;
                    i < nodes.length * (slab + 1L) / slabs.length;
                    i++) {
                job.checkEvery(i);
                int node = nodes[(int) i];
                Arrays.fill(observed, 0);
                for (int k = 0; k < values.length; k++) {
                    observed[k] = values[k][node];
                }
                double share = 1.0 / Math.max(1, simple.degree(node));
                for (int arc = simple.offsets()[node]; arc < simple.offsets()[node + 1]; arc++) {
                    observed[values.length + positionOf[simple.targets()[arc]]] += share;
                }
                float[][] soft = assignment.memberships();
                for (int r = 0; r < roles.length; r++) {
                    weights[r] = soft != null ? soft[node][roles[r]] : positionOf[node] == r ? 1 : 0;
                }
                sums.add(weights, observed);
            }
            slabs[slab] = sums;
        });
        Arrays.stream(slabs).skip(1).forEach(slabs[0]::add);

        double[][] fits = new double[slabs[0].totals.numCols][];
        job.forEachPart(fits.length, (worker, column) -> fits[column] = slabs[0].fit(column));
        List<Measure> names = List.copyOf(measures.keySet());
        double[] means = Arrays.stream(values)
                .mapToDouble(measure -> Typical.mean(ordinary, node -> measure[node], job))
                .toArray();
        return IntStream.range(0, roles.length)
                .mapToObj(role -> ofRole(role, names, fits, means))
                .toList();
    }

    private static Sense ofRole(int role, List<Measure> measures, double[][] fits, double[] means) {
        Map<Measure, Double> nodeSense = new EnumMap<>(Measure.class);
        for (int k = 0; k < measures.size(); k++) {
            nodeSense.put(measures.get(k), means[k] > 0 ? fits[k][role] / means[k] : 1);
        }
        double[] shares = Arrays.stream(fits)
                .skip(measures.size())
                .mapToDouble(fit -> fit[role])
                .toArray();
        // Where the fit of soft roles is held at zero, the other shares can add up to more than 1.
        double total = Math.max(1, Arrays.stream(shares).sum());
        return new Sense(
                nodeSense,
                Arrays.stream(shares)
                        .limit(shares.length - 1)
                        .map(share -> share / total)
                        .toArray());
    }

    /** GᵀG, GᵀY and the column sums of Y, for memberships G and observations Y. */
    private record Sums(DMatrixRMaj gram, DMatrixRMaj products, DMatrixRMaj totals) {
        Sums(int roles, int columns) {
            this(new DMatrixRMaj(roles, roles), new DMatrixRMaj(roles, columns), new DMatrixRMaj(1, columns));
        }

        void add(double[] weights, double[] observed) {
            addToRow(totals, 0, 1, observed);
            for (int role = 0; role < weights.length; role++) {
                if (weights[role] > 0) {
                    addToRow(gram, role, weights[role], weights);
                    addToRow(products, role, weights[role], observed);
                }
            }
        }

        void add(Sums other) {
            CommonOps_DDRM.addEquals(gram, other.gram);
            CommonOps_DDRM.addEquals(products, other.products);
            CommonOps_DDRM.addEquals(totals, other.totals);
        }

        double[] fit(int column) {
            double tolerance = 1e-6 * totals.data[column] / CommonOps_DDRM.elementSum(gram);
            return Nmf.solve(gram, CommonOps_DDRM.extractColumn(products, column, null).data, tolerance);
        }

        private static void addToRow(DMatrixRMaj matrix, int row, double factor, double[] values) {
            for (int k = 0; k < values.length; k++) {
                matrix.data[row * values.length + k] += factor * values[k];
            }
        }
    }
}
