package dev.kith.linalg;

import dev.kith.graph.Groups;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The means of groups of rows. A large group is added up in pieces, so that a few groups keep many threads busy. */
final class Centroids {
    private static final int ROWS_PER_SUM = 512;

    private Centroids() {}

    /** Beside the result. */
    static long bytes(long rows, int width, int groups) {
        return Bytes.matrix(groups + rows / ROWS_PER_SUM, 2L * width + 1);
    }

    /** Null for an empty group. Sums are doubles, so the order of rows is lost in rounding. */
    static float[][] of(float[][] rows, Groups groups, Job job) {
        int[] members = groups.members();
        int width = members.length == 0 ? 0 : rows[members[0]].length;
        int[] starts = IntStream.range(0, groups.count())
                .flatMap(group -> IntStream.iterate(
                        groups.offsets()[group], i -> i < groups.offsets()[group + 1], i -> i + ROWS_PER_SUM))
                .toArray();
        double[][] sums = new double[starts.length][width];
        job.forEach(starts.length, 2L * width * members.length / Math.max(1, starts.length), (worker, from, to) -> {
            for (int piece = from; piece < to; piece++) {
                int end = piece + 1 < starts.length ? starts[piece + 1] : members.length;
                add(rows, members, starts[piece], end, sums[piece]);
            }
        });
        float[][] means = new float[groups.count()][];
        job.forEach(means.length, 4L * width, (worker, from, to) -> {
            for (int group = from; group < to; group++) {
                if (groups.size(group) > 0) {
                    int first = Arrays.binarySearch(starts, groups.offsets()[group]);
                    int end = first + (groups.size(group) - 1) / ROWS_PER_SUM + 1;
                    means[group] = mean(Arrays.copyOfRange(sums, first, end), groups.size(group));
                }
            }
        });
        return means;
    }

    private static void add(float[][] rows, int[] ids, int from, int to, double[] sum) {
        int i = from;
        // Four rows a pass: a quarter of the stores, and four cache misses in flight at once.
        for (; i + 4 <= to; i += 4) {
            float[] r0 = rows[ids[i]];
            float[] r1 = rows[ids[i + 1]];
            float[] r2 = rows[ids[i + 2]];
            float[] r3 = rows[ids[i + 3]];
            for (int k = 0; k < sum.length; k++) {
                sum[k] += ((double) r0[k] + r1[k]) + ((double) r2[k] + r3[k]);
            }
        }
        for (; i < to; i++) {
            float[] row = rows[ids[i]];
            for (int k = 0; k < sum.length; k++) {
                sum[k] += row[k];
            }
        }
    }

    private static float[] mean(double[][] sums, int count) {
        float[] mean = new float[sums[0].length];
        for (int k = 0; k < mean.length; k++) {
            double total = 0;
            for (double[] sum : sums) {
                total += sum[k];
            }
            mean[k] = (float) (total / count);
        }
        return mean;
    }
}
