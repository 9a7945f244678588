package dev.kith.linalg;

import static dev.kith.testing.Matrices.assertClose;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.testing.Matrices;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;

/** Both forms against plain algebra in doubles, and against each other. */
class KernelsTest {
    private static final Kernels PLAIN = new PlainKernels();
    private static final int ROWS = 9;

    /** Around each multiple of a register, and of an unrolled loop. */
    @Provide
    Arbitrary<Integer> lengths() {
        return Arbitraries.of(
                1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 47, 48, 63, 64, 65, 96, 127, 128, 129, 138, 257, 1025);
    }

    @Property(tries = 300, seed = "1")
    void dotsFillTheFirstCountPlaces(
            @ForAll("lengths") int length, @ForAll @IntRange(max = 19) int count, @ForAll long seed) {
        float[][] rows = Matrices.random(ROWS, length, seed);
        float[][] x = Matrices.random(1, length, seed + 1);
        int[] ids = ids(count, seed);
        SimpleMatrix all = Matrices.of(rows).mult(Matrices.of(x).transpose());
        SimpleMatrix expected = SimpleMatrix.filled(1, count + 2, 7);
        IntStream.range(0, count).forEach(i -> expected.set(i, all.get(ids[i])));
        assertBothGive(expected, length, kernels -> {
            float[] out = new float[count + 2];
            Arrays.fill(out, 7);
            kernels.dots(x[0], rows, ids, count, out);
            return new float[][] {out};
        });
    }

    @Property(tries = 300, seed = "1")
    void gatherAddsWeightedRows(
            @ForAll("lengths") int length,
            @ForAll @IntRange(max = 5) int from,
            @ForAll @IntRange(max = 19) int count,
            @ForAll long seed) {
        float[][] rows = Matrices.random(ROWS, length, seed);
        float[][] start = Matrices.random(1, length, seed + 1);
        float[] weights = Matrices.random(1, from + count, seed + 2)[0];
        int[] ids = ids(from + count, seed);
        SimpleMatrix expected =
                Matrices.of(start).plus(weightPerRow(ids, weights, from).mult(Matrices.of(rows)));
        assertBothGive(expected, count, kernels -> {
            float[][] sum = Matrices.copy(start);
            kernels.gather(sum[0], rows, ids, weights, from, from + count);
            return sum;
        });
    }

    @Property(tries = 300, seed = "1")
    void scatterAddsToRowsThatMayRepeat(
            @ForAll("lengths") int length, @ForAll @IntRange(max = 19) int count, @ForAll long seed) {
        float[][] start = Matrices.random(ROWS, length, seed);
        float[][] x = Matrices.random(1, length, seed + 1);
        float[] weights = Matrices.random(1, count, seed + 2)[0];
        int[] ids = ids(count, seed);
        SimpleMatrix expected = Matrices.of(start)
                .plus(weightPerRow(ids, weights, 0).transpose().mult(Matrices.of(x)));
        assertBothGive(expected, count, kernels -> {
            float[][] rows = Matrices.copy(start);
            kernels.scatter(x[0], rows, ids, weights, count);
            return rows;
        });
    }

    @Property(tries = 300, seed = "1")
    void multiplyOverwritesTheFirstCountRows(
            @ForAll("lengths") int width,
            @ForAll @IntRange(min = 1, max = 35) int height,
            @ForAll @IntRange(max = 13) int count,
            @ForAll long seed) {
        float[][] a = Matrices.random(count + 2, height + 3, seed);
        float[][] b = Matrices.random(height, width, seed + 1);
        float[][] stale = Matrices.random(count + 2, width, seed + 2);
        SimpleMatrix expected = Matrices.of(a)
                .cols(0, height)
                .mult(Matrices.of(b))
                .elementOp((int row, int k, double value) -> row < count ? value : stale[row][k]);
        assertBothGive(expected, height, kernels -> {
            float[][] out = Matrices.copy(stale);
            kernels.multiply(a, count, b, out);
            return out;
        });
    }

    @Property(seed = "1")
    void equalRowsGiveEqualBitsWhereverTheyStand(
            @ForAll("lengths") int width, @ForAll @IntRange(min = 1, max = 13) int count, @ForAll long seed) {
        float[][] a = new float[count][];
        Arrays.fill(a, Matrices.random(1, 31, seed)[0]);
        float[][] b = Matrices.random(31, width, seed + 1);
        for (Kernels kernels : List.of(PLAIN, Kernels.BEST)) {
            float[][] alone = new float[1][width];
            float[][] out = new float[count][width];
            kernels.multiply(a, 1, b, alone);
            kernels.multiply(a, count, b, out);
            Arrays.stream(out).forEach(row -> assertArrayEquals(alone[0], row));
        }
    }

    private static int[] ids(int count, long seed) {
        return new Random(seed).ints(count, 0, ROWS).toArray();
    }

    private static SimpleMatrix weightPerRow(int[] ids, float[] weights, int from) {
        SimpleMatrix totals = new SimpleMatrix(1, ROWS);
        for (int i = from; i < ids.length; i++) {
            totals.set(ids[i], totals.get(ids[i]) + weights[i]);
        }
        return totals;
    }

    /** Each of the {@code terms} of a sum may cost a few roundings. */
    private static void assertBothGive(SimpleMatrix expected, int terms, Function<Kernels, float[][]> call) {
        double tolerance = 4 * Math.ulp(1f) * (terms + 1);
        float[][] plain = call.apply(PLAIN);
        float[][] best = call.apply(Kernels.BEST);
        assertClose(plain, expected, tolerance);
        assertClose(best, expected, tolerance);
        assertClose(best, Matrices.of(plain), tolerance);
    }
}
