package dev.kith.embed.layout;

import dev.kith.graph.Graph;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * UMAP's stochastic descent, with the kernel 1/(1 + d²): a link pulls as often as its weight says, and each pull comes
 * with pushes from a few random points. Points are arrays of x and y in turn.
 *
 * <p>Unlike in the paper, a point moves only itself, and sees the others where the last round left them, so that
 * threads change nothing. The pushes start weak, which lets clusters form before they block each other's way. A slight
 * gravity keeps small separate clusters from drifting far out, and shrinking the rest of a picture.
 */
record Forces(Graph links, int rounds) {
    private static final int PUSHES = 5;
    private static final float FIRST_STEP = 0.5f;
    private static final float LAST_PUSH = 2;
    private static final float GRAVITY = 0.0005f;
    private static final float START_SCALE = 3;
    private static final float START_NOISE = 0.01f;

    /** Added to a squared distance, so that no push throws a point far. */
    private static final float SOFTENING = 0.02f;

    /** From points whose mean square is 1, which it overwrites. */
    float[] settle(float[] start, Job job) {
        // Points that start on one line or at one place would never leave it.
        SplittableRandom noise = Seeds.random(job.seed(), -1);
        for (int i = 0; i < start.length; i++) {
            start[i] = START_SCALE * start[i] + noise.nextFloat(-START_NOISE, START_NOISE);
        }
        float[][] points = {start, new float[start.length]};
        int mostLinks =
                IntStream.range(0, links.nodeCount()).map(links::degree).max().orElse(0);
        PerWorker<int[]> pulling = new PerWorker<>(job, () -> new int[mostLinks]);
        for (int next = 0; next < rounds; next++) {
            int round = next;
            long seed = Seeds.mix(job.seed(), round);
            job.phase("moving points", round, rounds);
            links.forEachNode(job, 32, (worker, from, to) -> {
                int[] due = pulling.get(worker);
                for (int point = from; point < to; point++) {
                    int count = listPulls(point, round, due);
                    move(point, round, due, count, Seeds.mix(seed, point), points[round % 2], points[1 - round % 2]);
                }
            });
        }
        return points[rounds % 2];
    }

    /** The points that pull in this round, and their number. No branch: which do is as good as random. */
    private int listPulls(int point, int round, int[] due) {
        int count = 0;
        for (int arc = links.offsets()[point]; arc < links.offsets()[point + 1]; arc++) {
            float weight = links.weight(arc);
            due[count] = links.targets()[arc];
            count += ((int) (weight * round) - (int) (weight * (round + 1))) >>> 31;
        }
        return count;
    }

    private void move(int point, int round, int[] due, int count, long seed, float[] before, float[] after) {
        float step = FIRST_STEP * (1 - (float) round / rounds);
        float push = LAST_PUSH * (round + 1) / rounds;
        float x = before[2 * point];
        float y = before[2 * point + 1];
        for (int link = 0; link < count; link++) {
            float dx = before[2 * due[link]] - x;
            float dy = before[2 * due[link] + 1] - y;
            float pull = 1 / (1 + dx * dx + dy * dy);
            float forceX = pull * dx - GRAVITY * x;
            float forceY = pull * dy - GRAVITY * y;
            // The points are in random order, so a run of them is as good as several draws.
            int other = (int) (((HashCommon.murmurHash3(seed + link) >>> 32) * links.nodeCount()) >>> 32);
            for (int i = 0; i < PUSHES; i++) {
                other = other + 1 == links.nodeCount() ? 0 : other + 1;
                dx = before[2 * other] - x;
                dy = before[2 * other + 1] - y;
                float square = dx * dx + dy * dy;
                float repulsion = other == point ? 0 : push / ((SOFTENING + square) * (1 + square));
                forceX -= repulsion * dx;
                forceY -= repulsion * dy;
            }
            x += step * forceX;
            y += step * forceY;
        }
        after[2 * point] = x;
        after[2 * point + 1] = y;
    }
}
