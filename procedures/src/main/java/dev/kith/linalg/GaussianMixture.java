package dev.kith.linalg;

import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * A mixture of Gaussians with diagonal covariances over the directions of rows, by variational inference under a
 * truncated stick-breaking prior (Blei, Jordan, Bayesian Analysis 2006). It starts from k-means and is fitted on a
 * sample. Time O(rounds·sample·k·d).
 *
 * <p>In many dimensions the updates alone never empty a needless component, so to infer their number, pairs are merged
 * while that raises the evidence. And a diagonal model counts correlated columns as separate witnesses, which would
 * split every community and make every membership 0 or 1; so densities are raised to the power of the share of the
 * columns that are in effect independent.
 */
public final class GaussianMixture {
    private static final int MIN_SAMPLE = 16_384;
    private static final int SAMPLE_PER_COMPONENT = 32;
    private static final int MAX_ROUNDS = 30;

    /** The gain in the bound, for each row, below which it has converged. */
    private static final double TOLERANCE = 1e-3;

    private static final int PAIRS = 4096;
    private static final double MIN_VARIANCE = 1e-12;

    private final int width;
    private final float[] origin;
    private final float[] spread;
    private final DoubleList bounds = new DoubleArrayList();
    private double power = 1;
    private List<Gaussian> components = List.of();

    /** A row for each value of an expanded row, and a column for each component. */
    private float[][] logOdds = new float[0][];

    private GaussianMixture(float[][] directions, Job job) {
        width = Dense.width(directions);
        origin = new float[width];
        spread = new float[width];
        job.forEach(width, 16L * directions.length, (worker, from, to) -> {
            for (int k = from; k < to; k++) {
                double sum = 0;
                double squares = 0;
                for (float[] row : directions) {
                    sum += row[k];
                    squares += (double) row[k] * row[k];
                }
                double mean = sum / directions.length;
                origin[k] = (float) mean;
                spread[k] = (float) Math.sqrt(Math.max(MIN_VARIANCE, squares / directions.length - mean * mean));
            }
        });
    }

    public static long bytes(long rows, int width, int k, int threads) {
        long sample = Math.min(rows, sampleSize(k) + width);
        long expanded = 2L * width + 1;
        long fitting = Bytes.matrix(sample, expanded + k + 16)
                + 8 * expanded * k * (6 + Math.min(32, sample / Dense.BLOCK))
                + 8L * k * k
                + threads * Bytes.matrix(Dense.BLOCK + k, 2 * expanded + Dense.BLOCK + k);
        return RowSample.bytes(rows)
                + Bytes.matrix(sample, width)
                + Math.max(fitting, KMeans.bytes(sample, width, k, threads));
    }

    /** Fits the rows that are not null, of which there must be one: with k components or, to infer, at most k. */
    public static GaussianMixture fit(float[][] rows, int k, boolean infer, Job job) {
        float[][] sample = RowSample.thin(RowSample.shuffle(rows, job.seed(), job), sampleSize(k), job);
        job.forEach(sample.length, 4L * Dense.width(sample), (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                sample[row] = sample[row].clone();
                Vectors.normalize(sample[row]);
            }
        });
        GaussianMixture mixture = new GaussianMixture(sample, job);
        // Components of a row or two would leave nothing to measure the correlations in.
        int first = infer ? Math.min(k, (int) Math.ceil(2 * Math.sqrt(sample.length) - 1)) : k;
        KMeans.Clustering start = KMeans.fit(sample, first, 1, 1, 1, job);
        mixture.iterate(sample, start, infer, job);
        return mixture;
    }

    private static int sampleSize(int k) {
        return Math.max(MIN_SAMPLE, SAMPLE_PER_COMPONENT * k);
    }

    public int count() {
        return components.size();
    }

    /** Each row's chance of being from each component; null for a null row. */
    public float[] @Nullable [] memberships(float[][] rows, Job job) {
        float[][] memberships = new float[rows.length][];
        forEachRow(rows, job, (row, shares) -> memberships[row] = shares.clone());
        return memberships;
    }

    /** Turns each row by {@code share} of the way to where its components are densest. Lengths stay. */
    public void pull(float[][] rows, double share, Job job) {
        if (share == 0) {
            return;
        }
        float[][] byComponent = Dense.transpose(logOdds);
        int[] all = IntStream.range(0, count()).toArray();
        forEachRow(rows, job, (row, shares) -> {
            float[] mixed = new float[logOdds.length];
            Kernels.BEST.gather(mixed, byComponent, all, shares, 0, all.length);
            float[] x = rows[row];
            float length = (float) Vectors.length(x);
            for (int k = 0; k < width; k++) {
                float densest = origin[k] - spread[k] * mixed[k] / (2 * mixed[width + k]);
                x[k] += (float) share * (length * densest - x[k]);
            }
            Vectors.normalize(x);
            Vectors.scale(x, length);
        });
    }

    /** The variational bound after each round since the last merge, but for a constant. */
    DoubleList bounds() {
        return bounds;
    }

    private void forEachRow(float[][] rows, Job job, Dense.RowConsumer withShares) {
        Dense.multiply(
                rows.length,
                (row, scratch) -> rows[row] == null ? scratch : expand(rows[row], scratch),
                logOdds,
                job,
                (row, odds) -> {
                    if (rows[row] != null) {
                        softmax(odds);
                        withShares.accept(row, odds);
                    }
                });
    }

    private float[] expand(float[] row, float[] out) {
        float length = Math.max(Float.MIN_NORMAL, (float) Vectors.length(row));
        for (int k = 0; k < width; k++) {
            out[k] = (row[k] / length - origin[k]) / spread[k];
        }
        return Gaussian.expand(out, width);
    }

    /** Replaces the rows of the sample by their expansions. */
    private void iterate(float[][] sample, KMeans.Clustering start, boolean infer, Job job) {
        float[][] shares = new float[sample.length][];
        job.forEach(sample.length, 8L * width + start.count(), (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                sample[row] = expand(sample[row], new float[2 * width + 1]);
                shares[row] = new float[start.count()];
                shares[row][start.clusters()[row]] = 1;
            }
        });
        components = weigh(sample, shares, job);
        power = independentShare(sample, start.clusters(), job);
        double[] entropies = new double[sample.length];
        for (int round = 0; round < MAX_ROUNDS && !hasConverged(sample.length); round++) {
            job.phase("fitting communities", round, MAX_ROUNDS);
            logOdds = logOdds(job);
            Dense.multiply(sample.length, (row, scratch) -> sample[row], logOdds, job, (row, odds) -> {
                entropies[row] = softmax(odds);
                shares[row] = odds.clone();
            });
            components = weigh(sample, shares, job);
            bounds.add(Arrays.stream(entropies).sum() + logJoint());
            if (infer && merge(job)) {
                bounds.clear();
            }
        }
        logOdds = logOdds(job);
    }

    private boolean hasConverged(int rows) {
        int last = bounds.size() - 1;
        return last > 0 && bounds.getDouble(last) - bounds.getDouble(last - 1) < TOLERANCE * rows;
    }

    private static List<Gaussian> weigh(float[][] sample, float[][] shares, Job job) {
        DMatrixRMaj sums = Dense.innerProducts(shares, sample, job);
        return IntStream.range(0, sums.numRows)
                .mapToObj(c -> new Gaussian(Arrays.copyOfRange(sums.data, c * sums.numCols, (c + 1) * sums.numCols)))
                .toList();
    }

    /**
     * The participation ratio tr(C)² / tr(C²) of the covariance C within clusters, over the width. The mean square of
     * the dot product of two residuals estimates tr(C²), so C is never formed.
     */
    private double independentShare(float[][] sample, int[] clusters, Job job) {
        double[] traces = new double[PAIRS];
        double[] squares = new double[PAIRS];
        job.forEach(PAIRS, 16L * width, (worker, from, to) -> {
            for (int pair = from; pair < to; pair++) {
                SplittableRandom random = Seeds.random(job.seed(), pair);
                int a = random.nextInt(sample.length);
                int b = (a + 1 + random.nextInt(Math.max(1, sample.length - 1))) % sample.length;
                float[] first = components.get(clusters[a]).residual(sample[a]);
                float[] second = components.get(clusters[b]).residual(sample[b]);
                double dot = Vectors.dot(first, second);
                traces[pair] = Vectors.dot(first, first);
                squares[pair] = dot * dot;
            }
        });
        double trace = Arrays.stream(traces).sum() / PAIRS;
        double square = Arrays.stream(squares).sum() / PAIRS;
        return square > 0 ? Math.max(1, Math.min(width, trace * trace / square)) / width : 1;
    }

    /** A component takes a Beta(1, 1) share of what those before it leave. */
    private float[][] logOdds(Job job) {
        float[][] odds = new float[2 * width + 1][count()];
        double[][] densities = new double[count()][];
        job.forEach(count(), 512L * width, (worker, from, to) -> {
            for (int c = from; c < to; c++) {
                densities[c] = components.get(c).logDensity();
            }
        });
        double rest = components.stream().mapToDouble(Gaussian::size).sum();
        double logLeft = 0;
        for (int c = 0; c < count(); c++) {
            double size = components.get(c).size();
            double whole = Digamma.value(2 + rest);
            double[] density = densities[c];
            for (int k = 0; k < density.length; k++) {
                odds[k][c] = (float) (power * density[k]);
            }
            odds[2 * width][c] += (float) (logLeft + Digamma.value(1 + size) - whole);
            rest = Math.max(0, rest - size);
            logLeft += Digamma.value(1 + rest) - whole;
        }
        return odds;
    }

    private double logJoint() {
        double sum = 0;
        double rest = 0;
        for (int c = count() - 1; c >= 0; c--) {
            double size = components.get(c).size();
            sum += score(components.get(c)) + LogGamma.value(1 + rest) - LogGamma.value(2 + size + rest);
            rest += size;
        }
        return sum;
    }

    /** A component's own part of the bound. */
    private double score(Gaussian component) {
        return power * component.evidence() + LogGamma.value(1 + component.size());
    }

    /** Merges disjoint pairs that gain by it, best first, and tells whether there were any. */
    private boolean merge(Job job) {
        record Pair(int first, int second, double gain) {}
        double[] scores = components.stream().mapToDouble(this::score).toArray();
        // The price of one more stick.
        double price =
                Math.log(1 + components.stream().mapToDouble(Gaussian::size).sum());
        Pair[] best = new Pair[count()];
        job.forEachPart(best.length, (worker, a) -> {
            best[a] = new Pair(a, a, 0);
            for (int b = 0; b < a; b++) {
                double gain = price + score(components.get(a).plus(components.get(b))) - scores[a] - scores[b];
                best[a] = gain > best[a].gain ? new Pair(a, b, gain) : best[a];
            }
        });
        Arrays.sort(best, Comparator.comparingDouble(pair -> -pair.gain));
        List<Gaussian> merged = new ArrayList<>();
        BitSet taken = new BitSet();
        for (Pair pair : best) {
            if (pair.gain > 0 && !taken.get(pair.first) && !taken.get(pair.second)) {
                merged.add(components.get(pair.first).plus(components.get(pair.second)));
                taken.set(pair.first);
                taken.set(pair.second);
            }
        }
        IntStream.range(0, count()).filter(c -> !taken.get(c)).forEach(c -> merged.add(components.get(c)));
        components = taken.isEmpty() ? components : merged;
        return !taken.isEmpty();
    }

    /** Turns log odds into shares, and gives their entropy. */
    private static double softmax(float[] odds) {
        float highest = odds[Vectors.argMax(odds)];
        double total = 0;
        double weighted = 0;
        for (int c = 0; c < odds.length; c++) {
            double log = odds[c] - highest;
            // A smaller share is lost in rounding, and as a subnormal float would slow every product.
            odds[c] = log < -30 ? 0 : (float) Math.exp(log);
            total += odds[c];
            weighted += odds[c] * log;
        }
        Vectors.scale(odds, (float) (1 / total));
        return Math.log(total) - weighted / total;
    }
}
