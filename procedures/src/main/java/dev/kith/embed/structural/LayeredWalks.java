package dev.kith.embed.structural;

import dev.kith.embed.walk.Corpus;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * struc2vec's walks over the classes of {@link DegreeRings}. Layer k joins two classes with weight exp(−f), f being
 * the sum of their distances in rings 0 to k.
 *
 * <p>A class is joined to about log₂ n others on either side of it in their order, at offsets that grow geometrically.
 * Its immediate neighbours alone would make a large graph one long chain, on which a walk never learns that two
 * stretches are alike.
 */
final class LayeredWalks implements Corpus {
    private static final double STAY_IN_LAYER = 0.3;

    private final int classes;
    private final int layers;
    private final int length;
    private final int rounds;
    private final int[] starts;
    private final int[] offsets;

    /**
     * One array a class, since each step of a walk misses the cache. It starts with each layer's chance that a change of
     * layer leads up, negative if there is no layer to go to. The running shares of each layer's candidates follow: 1 at
     * the last, or 0 throughout if it has none.
     */
    private final float[][] tables;

    LayeredWalks(DegreeRings rings, int length, int rounds, long seed, Job job) {
        this.length = length;
        this.rounds = rounds;
        classes = rings.classCount();
        layers = rings.depth() + 1;
        starts = Seeds.permutation(seed, classes);
        offsets = offsets(classes);
        tables = distances(rings, job);
        for (int layer = layers - 1; layer >= 0; layer--) {
            weigh(layer, job);
        }
    }

    static long bytes(long classes, int depth) {
        return Bytes.matrix(classes, (depth + 1L) * (offsets(classes).length + 1)) + 16 * classes;
    }

    /** Ascending and symmetric: the opposite of the i-th from the start is the i-th from the end. */
    private static int[] offsets(long classes) {
        int side = 64 - Long.numberOfLeadingZeros(classes);
        int[] offsets = new int[2 * side];
        int offset = 0;
        for (int i = 0; i < side; i++) {
            offset = Math.max(offset + 1, (int) StrictMath.pow(classes / 4.0, (double) i / side));
            offsets[side + i] = offset;
            offsets[side - 1 - i] = -offset;
        }
        return offsets;
    }

    /** Where the candidates of a layer start in a table. */
    private int start(int layer) {
        return layers + layer * offsets.length;
    }

    /** Tables of the distance to each candidate; infinite where the two are not joined. */
    private float[][] distances(DegreeRings rings, Job job) {
        float[][] distances = new float[classes][];
        job.forEach(classes, start(layers), (worker, from, to) -> {
            for (int own = from; own < to; own++) {
                distances[own] = new float[start(layers)];
                Arrays.fill(distances[own], Float.POSITIVE_INFINITY);
            }
        });
        PerWorker<DegreeRings.Warper> warpers = new PerWorker<>(job, () -> rings.new Warper());
        job.forEach(classes, 256L * layers * offsets.length, (worker, from, to) -> {
            DegreeRings.Warper warper = warpers.get(worker);
            for (int own = from; own < to; own++) {
                for (int i = offsets.length / 2; i < offsets.length && offsets[i] < classes - own; i++) {
                    int other = own + offsets[i];
                    double sum = 0;
                    for (int layer = 0; layer < layers; layer++) {
                        sum += warper.distance(own, other, layer);
                        distances[own][start(layer) + i] = (float) sum;
                        distances[other][start(layer + 1) - 1 - i] = (float) sum;
                    }
                }
            }
        });
        return distances;
    }

    /** Turns a layer's distances into running shares. A class with many heavy edges here is keener to go up. */
    private void weigh(int layer, Job job) {
        int first = start(layer);
        int end = start(layer + 1);
        double typical = distanceOfMeanWeight(layer, job);
        job.forEach(classes, 64L * offsets.length, (worker, from, to) -> {
            for (int own = from; own < to; own++) {
                float[] table = tables[own];
                int heavy = 0;
                float least = Float.MAX_VALUE;
                for (int i = first; i < end; i++) {
                    heavy += table[i] < typical ? 1 : 0;
                    least = Math.min(least, table[i]);
                }
                double keenness = StrictMath.log(heavy + Math.E);
                boolean open = layer + 1 < layers && table[start(layer + 2) - 1] > 0;
                table[layer] = (float) (keenness / (keenness + 1)) * (open ? 1 : -1);
                // Relative to the nearest, or all weights might underflow.
                float total = 0;
                for (int i = first; i < end; i++) {
                    total += (float) StrictMath.exp(least - table[i]);
                    table[i] = total;
                }
                for (int i = first; total > 0 && i < end; i++) {
                    table[i] /= total;
                }
            }
        });
    }

    private double distanceOfMeanWeight(int layer, Job job) {
        double[] weights = new double[classes];
        int[] edges = new int[classes];
        job.forEach(classes, 32L * offsets.length, (worker, from, to) -> {
            for (int own = from; own < to; own++) {
                for (int i = start(layer); i < start(layer + 1); i++) {
                    float distance = tables[own][i];
                    weights[own] += StrictMath.exp(-distance);
                    edges[own] += Float.isFinite(distance) ? 1 : 0;
                }
            }
        });
        long edgeCount = Arrays.stream(edges).asLongStream().sum();
        return -StrictMath.log(Arrays.stream(weights).sum() / (double) Math.max(1, edgeCount));
    }

    @Override
    public int vocabularySize() {
        return classes;
    }

    @Override
    public long sequenceCount() {
        return (long) rounds * classes;
    }

    @Override
    public int sampleCount() {
        return classes;
    }

    @Override
    public int maxLength() {
        return length;
    }

    @Override
    public int write(long index, SplittableRandom random, int[] tokens) {
        int at = starts[(int) (index % classes)];
        int layer = 0;
        tokens[0] = at;
        for (int count = 1; count < length; ) {
            double draw = random.nextDouble();
            if (draw < STAY_IN_LAYER) {
                at = step(at, layer, draw / STAY_IN_LAYER);
                tokens[count++] = at;
            } else if (draw - STAY_IN_LAYER >= (1 - STAY_IN_LAYER) * Math.abs(tables[at][layer])) {
                layer = Math.max(0, layer - 1);
            } else if (tables[at][layer] > 0) {
                layer++;
            }
        }
        return length;
    }

    /** A graph's only class has no candidate, and stays. */
    private int step(int from, int layer, double draw) {
        float[] table = tables[from];
        int first = start(layer);
        for (int i = 0; i < offsets.length; i++) {
            if (draw < table[first + i]) {
                return from + offsets[i];
            }
        }
        return from;
    }
}
