package dev.kith.embed.other;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Vectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Several embeddings side by side. Each block is centred and given the same total variance, so that each has the same
 * say in a distance, whatever its width and units. A node that one part cannot embed has that part's mean, which is 0.
 */
public final class Concat implements Embedder {
    public static final Parameter<List<Recipe>> PARTS =
            Recipe.parameter("parts").list(16).describedAs("The embeddings to join.");

    private final Parameter<List<Recipe>> parts;

    public Concat(List<Recipe> defaultParts) {
        parts = PARTS.withDefault(defaultParts);
    }

    @Override
    public Declaration declaration() {
        return Declaration.of("concat", Kind.OTHER, "combination")
                .describedAs("Several embeddings side by side, each centred and scaled to the same variance.")
                .citing("Rossi et al.: On Proximity and Structural Role-based Embeddings in Networks, TKDD 2020")
                .costing("that of its parts, and O(n·d)")
                .with(Trait.WEIGHTS, Trait.DELEGATES)
                .taking(parts);
    }

    @Override
    public void validate(Config config) {
        if (config.get(parts).isEmpty()) {
            throw new KithException(
                    "parts is empty. List the embeddings to join, such as [{kind: 'community'}, {kind: 'role'}].");
        }
    }

    @Override
    public OptionalInt width(Config config) {
        List<OptionalInt> widths = config.get(parts).stream().map(Recipe::width).toList();
        return widths.contains(OptionalInt.empty())
                ? OptionalInt.empty()
                : OptionalInt.of(
                        widths.stream().mapToInt(OptionalInt::orElseThrow).sum());
    }

    @Override
    public long bytes(Size size, Config config) {
        long held = 16 * size.nodes();
        long peak = 0;
        List<String> properties = CommonKeys.propertiesRead(config);
        for (Recipe part : config.get(parts)) {
            long partBytes = part.bytes(size, properties);
            OptionalInt width = part.width();
            peak = Math.max(peak, held + partBytes);
            held += width.isPresent() ? Bytes.matrix(size.nodes(), width.getAsInt()) : partBytes;
        }
        return Math.max(peak, held);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        List<Embedding> blocks = new ArrayList<>();
        for (Recipe part : config.get(parts)) {
            blocks.add(part.runIgnoringOrigins(input, job));
        }
        return join(blocks, job);
    }

    /** Each block's rows go as they are used, so that nothing is held twice. */
    private static Embedding join(List<Embedding> blocks, Job job) {
        job.phase("joining");
        List<Block> scaled = blocks.stream()
                .map(block -> Block.of(block.rows(), blocks.size(), job))
                .toList();
        int width = blocks.stream().mapToInt(Embedding::dimension).sum();
        float[][] rows = new float[blocks.get(0).rows().length][];
        job.forEach(rows.length, width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                int column = 0;
                for (Block block : scaled) {
                    if (block.rows[node] != null) {
                        rows[node] = rows[node] == null ? new float[width] : rows[node];
                        block.copy(node, rows[node], column);
                        block.rows[node] = null;
                    }
                    column += block.mean.length;
                }
            }
        });
        return Embedding.of(width, rows);
    }

    private record Block(float[][] rows, float[] mean, double scale) {
        /** Scaled so that a joined vector has a mean square length of 1. */
        static Block of(float[][] rows, int blockCount, Job job) {
            int[] present = IntStream.range(0, rows.length)
                    .filter(node -> rows[node] != null)
                    .toArray();
            float[] mean = Dense.mean(rows, present, job);
            double[] squares = new double[present.length];
            job.forEach(present.length, mean.length, (worker, from, to) -> {
                for (int i = from; i < to; i++) {
                    squares[i] = Vectors.squaredDistance(rows[present[i]], mean);
                }
            });
            double variance = Arrays.stream(squares).average().orElse(0);
            // Rows that differ by rounding alone must not be blown up into a signal.
            boolean varies = Math.sqrt(variance) > 1e-6 * Vectors.length(mean);
            return new Block(rows, mean, varies ? 1 / Math.sqrt(blockCount * variance) : 0);
        }

        void copy(int node, float[] out, int column) {
            float[] row = rows[node];
            for (int k = 0; k < mean.length; k++) {
                out[column + k] = (float) (((double) row[k] - mean[k]) * scale);
            }
        }
    }
}
