package dev.kith.role;

import dev.kith.embed.structural.Feature;
import dev.kith.embed.structural.ReFeX;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.List;

/** ReFeX's features as roles are found from them. Egonet counts mostly repeat the degree, so they become ratios. */
record RoleFeatures(List<Feature> columns) implements Levels.Scheme {
    /** Features of neighbours count for less than a node's own. */
    private static final double WEIGHT_PER_GENERATION = 0.4;

    /** Null for a node without any feature. A row is one longer than the list. */
    float[][] rows(Job job) {
        float[][] rows = ReFeX.logRows(columns, job);
        job.forEach(rows.length, 64L + columns.size(), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = Vectors.isZero(rows[node]) ? null : withRatios(rows[node]);
            }
        });
        return rows;
    }

    /** Beyond the nearest levels, or a small difference would count as much as the largest, and cut one role in two. */
    @Override
    public int reach() {
        return 2;
    }

    @Override
    public float[] weights() {
        float[] weights = new float[columns.size() + 1];
        for (int k = 0; k < weights.length; k++) {
            weights[k] = (float) Math.pow(
                    WEIGHT_PER_GENERATION, columns.get(Math.max(0, k - 1)).generation());
        }
        return weights;
    }

    /** ReFeX's rows begin with the logarithms of degree, egonet edges and egonet boundary. */
    private static float[] withRatios(float[] row) {
        double degree = Math.rint(Math.expm1(row[0]));
        double triangles = Math.max(0, Math.expm1(row[1]) - degree);
        double boundary = Math.expm1(row[2]);
        double neighbourArcs = Math.max(1, degree + 2 * triangles + boundary);
        float[] values = new float[row.length + 1];
        values[0] = row[0];
        values[1] = (float) (2 * triangles / Math.max(1, degree * (degree - 1)));
        values[2] = (float) Math.log(neighbourArcs / Math.max(1, degree * degree));
        values[3] = (float) (boundary / neighbourArcs);
        System.arraycopy(row, 3, values, 4, row.length - 3);
        return values;
    }
}
