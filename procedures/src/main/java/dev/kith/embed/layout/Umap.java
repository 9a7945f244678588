package dev.kith.embed.layout;

import dev.kith.graph.Graph;
import dev.kith.linalg.NearestRows;
import dev.kith.linalg.RowSample;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * UMAP (McInnes, Healy, Melville 2018) into the plane: link each vector to its nearest ones, and move the points until
 * linked ones are close and others are not. Time that of {@link NearestRows#search}, plus O(iterations·landmarks).
 *
 * <p>It departs from the paper in these ways, and in those of {@link Affinities} and {@link Forces}. It starts from
 * principal components, which unlike a spectral start also arrange separate clusters. Equal vectors count once and
 * share a place, since a mass of them would be each other's only neighbours. Past {@code landmarkCount} distinct
 * vectors it lays out a sample, and places the others among their nearest landmarks. The result does not depend on the
 * order of the rows.
 */
public final class Umap {
    static final Parameter<Integer> NEIGHBOURS = Parameter.integer("topK", 2, 200)
            .withDefault(15)
            .describedAs("The nearest vectors that each one is drawn to. More show larger structure, and less detail.");
    static final Parameter<Integer> ITERATIONS =
            Parameter.integer("iterations", 1, 10_000).withDefault(200).describedAs("Rounds of moving every point.");
    static final Parameter<Integer> LANDMARKS = Parameter.integer("landmarkCount", 16, 5_000_000)
            .withDefault(50_000)
            .describedAs(
                    "The most distinct vectors to lay out together. Others are placed among the nearest of these.");
    static final List<Parameter<?>> KEYS = List.of(NEIGHBOURS, ITERATIONS, LANDMARKS);

    private static final int ANCHORS = 5;
    private static final int PLACING_STEPS = 3;

    private final int neighbours;
    private final int iterations;
    private final int landmarkCount;

    public Umap(Config config) {
        neighbours = config.get(NEIGHBOURS);
        iterations = config.get(ITERATIONS);
        landmarkCount = config.get(LANDMARKS);
    }

    /** With the result. */
    public long bytes(long rows, int width, int threads) {
        long landmarks = Math.min(rows, landmarkCount);
        long numbering = RowSample.bytes(rows) + 16 * rows;
        long projecting = PrincipalPlane.bytes(rows, width, threads);
        long linking = Affinities.bytes(landmarks, width, neighbours, threads);
        long placing = rows > landmarks ? NearestRows.bytes(rows - landmarks, landmarks, width, ANCHORS, threads) : 0;
        return numbering + Bytes.matrix(rows, 2) + Math.max(Math.max(projecting, linking), placing);
    }

    /** Each row's x and y; null for a null row. There must be a row that is not null. */
    public float[][] places(float[][] rows, Job job) {
        job.phase("finding equal vectors");
        int[] order = RowSample.order(rows, job.seed(), job);
        int[] firsts = RowSample.withoutCopies(rows, order, 1, job);
        float[][] distinct = RowSample.select(rows, firsts, job);
        float[][] landmarks = Arrays.copyOf(distinct, Math.min(distinct.length, landmarkCount));

        Graph links = Affinities.graph(landmarks, neighbours, job);
        float[] settled = new Forces(links, iterations).settle(PrincipalPlane.of(landmarks, job), job);
        float[] points = levelled(withOthers(settled, landmarks, distinct, job), job);

        int[] pointOf = new int[rows.length];
        for (int i = 0, point = -1; i < order.length; i++) {
            point += point + 1 < firsts.length && firsts[point + 1] == order[i] ? 1 : 0;
            pointOf[order[i]] = point;
        }
        return asRows(points, rows.length, row -> rows[row] == null ? -1 : pointOf[row], job);
    }

    /** Centred, scaled, and turned so that x is the longer axis. */
    private static float[] levelled(float[] points, Job job) {
        return PrincipalPlane.of(asRows(points, points.length / 2, point -> point, job), job);
    }

    /** Null for a row whose point is negative. */
    private static float[][] asRows(float[] points, int count, IntUnaryOperator pointOf, Job job) {
        float[][] rows = new float[count][];
        job.forEach(count, 32, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                int point = pointOf.applyAsInt(row);
                rows[row] = point < 0 ? null : Arrays.copyOfRange(points, 2 * point, 2 * point + 2);
            }
        });
        return rows;
    }

    /** The points of all vectors, of which the landmarks are the first. */
    private static float[] withOthers(float[] settled, float[][] landmarks, float[][] all, Job job) {
        if (landmarks.length == all.length) {
            return settled;
        }
        job.phase("placing the other vectors");
        float[][] others = Arrays.copyOfRange(all, landmarks.length, all.length);
        NearestRows nearest = NearestRows.search(others, landmarks, ANCHORS, job);
        float[] points = Arrays.copyOf(settled, 2 * all.length);
        job.forEach(others.length, 1024, (worker, from, to) -> {
            for (int other = from; other < to; other++) {
                int[] anchors = nearest.ids(other);
                climb(landmarks.length + other, anchors, Affinities.weights(others[other], landmarks, anchors), points);
            }
        });
        return points;
    }

    /**
     * Climbs from the nearest anchor to where the anchors' pulls balance. A plain mean would put a vector whose anchors
     * lie in two clusters into the empty space between them.
     */
    private static void climb(int point, int[] anchors, float[] weights, float[] points) {
        float x = points[2 * anchors[0]];
        float y = points[2 * anchors[0] + 1];
        for (int step = 0; step < PLACING_STEPS; step++) {
            float total = 0;
            float moveX = 0;
            float moveY = 0;
            for (int i = 0; i < anchors.length; i++) {
                float dx = points[2 * anchors[i]] - x;
                float dy = points[2 * anchors[i] + 1] - y;
                float pull = weights[i] / (1 + dx * dx + dy * dy);
                total += pull;
                moveX += pull * dx;
                moveY += pull * dy;
            }
            x += moveX / total;
            y += moveY / total;
        }
        points[2 * point] = x;
        points[2 * point + 1] = y;
    }
}
