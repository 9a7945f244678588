package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.PerWorker;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * GraphWave (Donnat, Zitnik, Hallac, Leskovec, KDD 2018): the heat ψ that a node spreads is taken as a distribution,
 * whoever receives it, and described by its characteristic function φ(t), the mean of exp(i·t·ψ_j) over all nodes j.
 * Time O(s·(m + n)/tolerance) for the largest scale s.
 *
 * <p>Departures: the output is n·(φ − 1), to which nodes without heat add nothing, and the scales are fixed, so vectors
 * neither flatten as a graph grows nor need a model to be comparable; t = 0, where φ is always 1, is left out; the
 * Laplacian is the normalized one, as in the authors' code; and {@link HeatWavelets} are approximate. The heat that
 * they do not follow counts as spread thinly, which is exact to first order in t·ψ. On a random graph of mean
 * degree 8 the vectors are within 13% of the exact ones at the default tolerance, and within 2% at a tenth of it.
 */
public final class GraphWave implements Embedder {
    static final Parameter<List<Double>> SCALES = Parameter.number("scales", 0.01, 50)
            .list(8)
            .withDefault(List.of(1.0, 3.0))
            .describedAs("How long heat spreads, as the mean number of hops.");
    static final Parameter<Integer> POINTS = Parameter.integer("samplePoints", 1, 256)
            .withDefault(25)
            .describedAs("At how many evenly spaced points the characteristic function is taken. Each gives two"
                    + " columns for each scale.");
    static final Parameter<Double> LAST_POINT = Parameter.number("lastPoint", 0.01, 1000)
            .withDefault(100.0)
            .describedAs("The last of those points. Higher ones resolve smaller amounts of heat.");
    static final Parameter<Double> TOLERANCE = Parameter.number("tolerance", 0, 1)
            .withDefault(0.01)
            .describedAs("How soon thinly spread heat is no longer followed. Time grows with its inverse; 0 is exact,"
                    + " and for small graphs only.");

    /** Up to this angle t·ψ, the first {@link #ORDER} powers give exp(i·t·ψ) to float precision. */
    private static final double SMALL_ANGLE = 0.5;

    private static final int ORDER = 7;

    /** Terms are added as integers in this unit, so that their order leaves no trace. */
    private static final double UNIT = 0x1p-31;

    @Override
    public Declaration declaration() {
        return Declaration.of("graphWave", Kind.ROLE, "heat wavelets")
                .describedAs("The distribution of the heat that a node spreads, whoever receives it; approximate."
                        + " Columns have names, and vectors of different graphs are comparable.")
                .citing("Donnat, Zitnik, Hallac, Leskovec: Learning Structural Node Embeddings via Diffusion Wavelets,"
                        + " KDD 2018")
                .costing("O(scale·(m + n)/tolerance)")
                .with(Trait.WEIGHTS, Trait.ORDER_INDEPENDENT, Trait.TRANSFERS)
                .taking(SCALES, POINTS, LAST_POINT, TOLERANCE);
    }

    @Override
    public void validate(Config config) {
        if (config.get(SCALES).isEmpty()) {
            throw new KithException("scales is empty. Give at least one, or drop the key.");
        }
    }

    @Override
    public OptionalInt width(Config config) {
        return OptionalInt.of(2 * config.get(SCALES).size() * config.get(POINTS));
    }

    @Override
    public long bytes(Size size, Config config) {
        return size.undirectedCopyBytes()
                + HeatWavelets.bytes(size, config.get(SCALES).size())
                + Bytes.matrix(size.nodes(), width(config).orElseThrow());
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        List<Double> scales = config.get(SCALES);
        Points points = new Points(config.get(POINTS), config.get(LAST_POINT));
        List<String> names = names(scales, points);
        HeatWavelets wavelets = new HeatWavelets(graph, scales, config.get(TOLERANCE), job);
        long stepsPerNode = wavelets.stepsPerNode();

        job.phase("adding up heat");
        double[][] sums = wavelets.sums(job);

        job.phase("spreading heat");
        PerWorker<HeatWavelets.Wavelet> scratch = new PerWorker<>(job, () -> wavelets.new Wavelet());
        float[][] rows = new float[graph.nodeCount()][];
        job.forEach(rows.length, stepsPerNode + names.size(), (worker, from, to) -> {
            HeatWavelets.Wavelet wavelet = scratch.get(worker);
            for (int node = from; node < to; node++) {
                wavelet.spreadFrom(node, job);
                rows[node] = new float[names.size()];
                for (int scale = 0; scale < sums.length; scale++) {
                    float[] part = points.characteristic(wavelet.values(scale), wavelet.size(), sums[scale][node]);
                    System.arraycopy(part, 0, rows[node], scale * part.length, part.length);
                }
            }
        });
        return Embedding.named(names, rows);
    }

    private static List<String> names(List<Double> scales, Points points) {
        List<String> names = new ArrayList<>();
        for (double scale : scales) {
            for (int point = 1; point <= points.count; point++) {
                String where = "(scale=" + (float) scale + ", t=" + (float) (points.last * point / points.count) + ")";
                names.add("real" + where);
                names.add("imaginary" + where);
            }
        }
        return names;
    }

    /** The values of t: {@code count} even steps up to {@code last}. */
    private record Points(int count, double last) {
        /**
         * The real and the imaginary part of Σ(exp(i·t·ψ) − 1) at each point. The many small values enter through their
         * power sums, whose first is what the few large ones leave of {@code total}.
         */
        float[] characteristic(double[] heat, int size, double total) {
            long[] parts = new long[2 * count];
            long[] powerSums = new long[ORDER + 1];
            long large = 0;
            for (int i = 0; i < size; i++) {
                double angle = last * heat[i];
                if (angle > SMALL_ANGLE) {
                    large += (long) (angle / UNIT);
                    addTurns(angle / count, parts);
                } else {
                    double power = angle * angle / UNIT;
                    for (int order = 2; order <= ORDER; order++, power *= angle) {
                        powerSums[order] += (long) power;
                    }
                }
            }
            powerSums[1] = (long) (last * total / UNIT) - large;
            float[] result = new float[parts.length];
            for (int point = 0; point < count; point++) {
                double[] sum = {(double) parts[2 * point], (double) parts[2 * point + 1]};
                double factor = 1;
                for (int order = 1; order <= ORDER; order++) {
                    // The powers of i run through i, −1, −i, 1.
                    factor *= (order % 2 == 0 ? -1 : 1) * (point + 1.0) / (count * order);
                    sum[order % 2] += factor * (double) powerSums[order];
                }
                result[2 * point] = (float) (sum[0] * UNIT);
                result[2 * point + 1] = (float) (sum[1] * UNIT);
            }
            return result;
        }

        /** Evenly spaced points are repeated turns by one angle, which takes one sine and cosine for them all. */
        private static void addTurns(double angle, long[] parts) {
            double cos = Math.cos(angle);
            double sin = Math.sin(angle);
            double real = 1 / UNIT;
            double imaginary = 0;
            for (int k = 0; k < parts.length; k += 2) {
                double turned = real * cos - imaginary * sin;
                imaginary = real * sin + imaginary * cos;
                real = turned;
                parts[k] += (long) (real - 1 / UNIT);
                parts[k + 1] += (long) imaginary;
            }
        }
    }
}
