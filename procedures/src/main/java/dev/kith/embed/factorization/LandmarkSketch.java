package dev.kith.embed.factorization;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Kernels;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The landmarks' columns of {@link NetMF}'s matrix, computed when needed from M = F·Fᵀ + a constant on each component. */
final class LandmarkSketch {
    private final Components components;
    private final int[] landmarks;
    private final int[] landmarkComponents;
    private final double negatives;
    private final float[][] factor;
    private final float[][] landmarkColumns;
    private final Job job;

    LandmarkSketch(
            Components components,
            LaplacianSolver.Eigenpairs pairs,
            int[] landmarks,
            int window,
            double negatives,
            Job job) {
        this.components = components;
        this.landmarks = landmarks;
        this.job = job;
        landmarkComponents =
                Arrays.stream(landmarks).map(node -> components.of()[node]).toArray();
        this.negatives = negatives;
        factor = pairs.rows();
        landmarkColumns = Dense.transpose(
                Arrays.stream(landmarks).mapToObj(node -> factor[node]).toArray(float[][]::new));
        for (int k = 0; k < landmarkColumns.length; k++) {
            double eigenvalue = 1 - pairs.values()[k];
            double meanPower = IntStream.rangeClosed(1, window)
                    .mapToDouble(length -> Math.pow(eigenvalue, length))
                    .average()
                    .orElseThrow();
            Vectors.scale(landmarkColumns[k], (float) (Math.max(0, meanPower) / negatives));
        }
    }

    float[][] amongLandmarks() {
        float[][] square = Dense.zeros(landmarks.length, landmarks.length, job);
        job.forEachPart(blocks(landmarks.length), (worker, block) -> {
            int first = block * Dense.BLOCK;
            int end = Math.min(landmarks.length, first + Dense.BLOCK);
            fill(Arrays.copyOfRange(landmarks, first, end), Arrays.copyOfRange(square, first, end));
        });
        return square;
    }

    /** Each node's row times {@code right}. These take the place of F, which ends the sketch's use. */
    float[][] replaceByProduct(float[][] right) {
        BitSet represented = new BitSet();
        Arrays.stream(landmarkComponents).forEach(represented::set);
        long unrepresented = Arrays.stream(components.of())
                .filter(component -> component >= 0 && !represented.get(component))
                .count();
        if (unrepresented > 0) {
            job.warn(unrepresented + " nodes lie in small components without a landmark. Their vectors tell the"
                    + " component, but not the place within it. Raise landmarkCount, or use the default method.");
        }
        PerWorker<float[][]> scratch = new PerWorker<>(job, () -> new float[Dense.BLOCK][landmarks.length]);
        job.forEachPart(blocks(factor.length), (worker, block) -> {
            int first = block * Dense.BLOCK;
            int count = Math.min(Dense.BLOCK, factor.length - first);
            fill(IntStream.range(first, first + count).toArray(), scratch.get(worker));
            float[][] product = new float[count][Dense.width(right)];
            Kernels.BEST.multiply(scratch.get(worker), count, right, product);
            for (int i = 0; i < count; i++) {
                int component = components.of()[first + i];
                if (component >= 0 && !represented.get(component)) {
                    placeAtRandom(component, product[i]);
                }
            }
            System.arraycopy(product, 0, factor, first, count);
        });
        return factor;
    }

    /** Dot products are then those of the constant within the component, and near 0 with other nodes. */
    private void placeAtRandom(int component, float[] row) {
        SplittableRandom random = Seeds.random(~job.seed(), component);
        float size = (float) Math.sqrt(TruncatedLog.of(constantOf(component)) / row.length);
        for (int k = 0; k < row.length; k++) {
            row[k] = (float) (size * random.nextGaussian());
        }
    }

    private double constantOf(int component) {
        return components.totalVolume() / (components.volumes()[component] * negatives);
    }

    private static int blocks(int rows) {
        return (rows + Dense.BLOCK - 1) / Dense.BLOCK;
    }

    private void fill(int[] nodes, float[][] out) {
        float[][] left = Arrays.stream(nodes).mapToObj(node -> factor[node]).toArray(float[][]::new);
        if (landmarkColumns.length > 0) {
            Kernels.BEST.multiply(left, nodes.length, landmarkColumns, out);
        } else {
            Arrays.stream(out).forEach(row -> Arrays.fill(row, 0));
        }
        for (int i = 0; i < nodes.length; i++) {
            int component = components.of()[nodes[i]];
            double constant = component < 0 ? 0 : constantOf(component);
            float[] row = out[i];
            for (int k = 0; k < row.length; k++) {
                row[k] = landmarkComponents[k] == component ? TruncatedLog.of(row[k] + constant) : 0;
            }
        }
    }
}
