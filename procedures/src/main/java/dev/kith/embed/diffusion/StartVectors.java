package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.linalg.ColumnRanges;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseRows;
import dev.kith.method.Input;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;

/** FastRP's input: sparse random signs for each node, then a projection of its features through such signs. */
final class StartVectors {
    /** With at most one value in so many other than 0, skipping the zeros beats the dense product. */
    private static final int SPARSE = 16;

    private final Input input;
    private final int dimension;
    private final int propertyDimension;
    private final double degreeExponent;
    private final RandomSigns nodeSigns;
    private final Job job;

    StartVectors(Input input, int dimension, int propertyDimension, double degreeExponent, Job job) {
        this.input = input;
        this.dimension = dimension;
        this.propertyDimension = propertyDimension;
        this.degreeExponent = degreeExponent;
        this.job = job;
        nodeSigns = new RandomSigns(input.graph().nodeCount(), dimension - propertyDimension, job.seed(), job);
    }

    static long bytes(Size size, int dimension, int propertyDimension) {
        return RandomSigns.bytes(size.nodes() + size.featureWidth(), dimension)
                + Bytes.matrix(size.featureWidth(), propertyDimension)
                + SparseRows.bytes(size.nodes(), size.nodes() * size.featureWidth() / SPARSE)
                + size.threads() * Bytes.matrix(Dense.BLOCK, size.featureWidth() + (long) dimension);
    }

    float[][] rows() {
        Graph graph = input.graph();
        int randomDimension = dimension - propertyDimension;
        float[][] rows = new float[graph.nodeCount()][];
        job.forEach(rows.length, 2L * dimension, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double scale = Math.pow(Math.max(1, graph.degree(node)), degreeExponent);
                rows[node] = new float[dimension];
                nodeSigns.write(node, scale, rows[node]);
            }
        });
        if (propertyDimension > 0) {
            float[][] features = input.features().rows();
            float[][] signs = new float[input.features().width()][propertyDimension];
            RandomSigns featureSigns = new RandomSigns(signs.length, propertyDimension, Seeds.mix(job.seed(), -1), job);
            // A feature in large units, such as a salary, would else drown the others and the graph.
            ColumnRanges ranges = ColumnRanges.of(features, job);
            for (int feature = 0; feature < signs.length; feature++) {
                featureSigns.write(feature, 1 / Math.max(1, ranges.largestMagnitude(feature)), signs[feature]);
            }
            project(
                    features,
                    signs,
                    (node, product) -> System.arraycopy(product, 0, rows[node], randomDimension, propertyDimension));
        }
        return rows;
    }

    private void project(float[][] features, float[][] signs, Dense.RowConsumer consumer) {
        SparseRows sparse = SparseRows.ofAtMost((long) features.length * signs.length / SPARSE, features, job)
                .orElse(null);
        if (sparse == null) {
            Dense.multiply(features.length, (node, scratch) -> features[node], signs, job, consumer);
            return;
        }
        float[][] products = Dense.zeros(features.length, propertyDimension, job);
        sparse.multiply(signs, products, job);
        job.forEach(products.length, propertyDimension, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                consumer.accept(node, products[node]);
            }
        });
    }
}
